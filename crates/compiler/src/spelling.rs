//! "Did you mean".

/// The candidate that `name` is most likely a slip for.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = name.to_lowercase();
    let length = lower.chars().count();
    let allowed = (length + 1) / 3;
    let distance = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let other = candidate.chars().count();
        if length.min(other) >= 4 && (candidate.contains(&lower) || lower.starts_with(&candidate)) {
            return Some(length.abs_diff(other).min(allowed));
        }
        let near = length <= 64 && length.abs_diff(other) <= allowed;
        near.then(|| strsim::osa_distance(&lower, &candidate)).filter(|&distance| distance <= allowed)
    };
    let scored = candidates.into_iter().filter(|&candidate| candidate != name);
    let scored = scored.filter_map(|candidate| Some((distance(candidate)?, candidate)));
    scored
        .min_by_key(|&(distance, candidate)| (distance, candidate.len().abs_diff(name.len())))
        .map(|(_, best)| best)
}

/// "a", "a or b", "a, b or c", cut short when there are many.
pub(crate) fn listed(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().take(13).collect();
    if let Some(overflow) = items.get_mut(12) {
        "more".clone_into(overflow);
    }
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// "1 value", "2 values".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
