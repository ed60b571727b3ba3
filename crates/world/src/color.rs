//! Colours by their names.

/// Those of X11 that CSS lacks.
const X11: [(&str, &str); 4] = [
    ("lightgoldenrod", "#eedd82"),
    ("lightslateblue", "#8470ff"),
    ("navyblue", "#000080"),
    ("violetred", "#d02090"),
];

/// A CSS colour as `#rrggbb` or `#rrggbbaa`, so that nothing else reaches a page as one.
pub fn css(text: &str) -> Option<String> {
    // The usual case, for which a world would parse it again with every step.
    if let [b'#', digits @ ..] = text.as_bytes()
        && digits.len() == 6
        && digits.iter().all(u8::is_ascii_hexdigit)
    {
        return Some(text.to_ascii_lowercase());
    }
    let [red, green, blue, alpha] = csscolorparser::parse(text.get(..text.len().min(100))?).ok()?.to_rgba8();
    let rgba = format!("#{:08x}", u32::from_be_bytes([red, green, blue, alpha]));
    Some(if alpha == u8::MAX { rgba[..7].to_owned() } else { rgba })
}

/// The same, or else a name of X11's, which may have spaces or be a grey from `gray0` to `gray100`.
pub fn css_or_x11(text: &str) -> Option<String> {
    css(text).or_else(|| {
        let name = text.to_lowercase().replace(' ', "").replace("grey", "gray");
        let percent = name
            .strip_prefix("gray")
            .and_then(|digits| digits.parse::<u8>().ok())
            .filter(|&percent| percent <= 100);
        let grey =
            percent.map(|percent| format!("#{0:02x}{0:02x}{0:02x}", (f64::from(percent) * 2.55 + 0.5) as u8));
        grey.or_else(|| css(X11.into_iter().find(|(own, _)| *own == name).map_or(&name, |(_, color)| color)))
    })
}
