//! Seeded random programs, of every type and most statements, do the same once they are converted.

use clix_engine::Rng;

use crate::converted::differences;

const START: &str = r#"
(class Pet (public (int legs) (double weight) (Pet friend) (array bag))
    (cons () (= legs 4)) (cons ((int n)) (if ((< n 0) (return))) (= legs n))
    (func int speak ((int n)) (+= legs 1) (&print "speak" n) (return (+ n legs))))
(class Cat Pet (public (byte lives)) (cons ((int n)) (super (+ n 1)))
    (func int speak ((int n)) (+= lives 100) (return (- (: super (speak n)) lives))))
(var (byte b) (short s) (int i j) (long l) (double d) (string t) (boolean y) (array xs) (map m) (Pet pet stray)
    (vector short (2 3) grid) (vector double (4) v))
(= pet (Cat 3))
(func int noisy ((int n)) (&print "noisy" n) (+= i 1) (return n))
(func Pet other () (&print "other") (= stray (Pet)) (return pet))
(proc tidy ()
    (= xs (&list 1 2.5 "é😀" (&byte -3) 5000000000 true null (&list 7 (&short 8) "a\"b") grid m pet 0 -0.0 "12"))
    (if ((> (&len t) 40) (= t "")))
    (if ((> (&len m) 6) (each k (&keys m) (&remove m k)))))
"#;

/// For each kind, its leaves and its other forms, with `|` between them. `$kind` stands for another piece.
#[rustfmt::skip]
const GRAMMAR: [(&str, &str, &str); 11] = [
    ("small", "0|1|2|1|0|-1|3", "(% $int 3)|(noisy $small)|(&random 3)"),
    ("int", "i|j|b|s|0|1|-1|7|33|2147483647|-2147483648|(: pet legs)",
        "(+ $int $int)|(- $int $int $int)|(* $int $int)|(/ $int $int)|(% $int $int)|(<< $int $long)|(>> $int $int)|(>>> $int $int)|\
        (^ $int $int)|(- $int)|(&abs $int)|(&bit-not $int)|(&bit-and $int $int)|(&min $int $int)|(&byte $long)|(&short $double)|\
        (&int $double)|(&int $any)|(&byte $any)|(&int $text)|(&len $text)|(&len $any)|(&ord $text)|(&find $text $text)|(&find xs $any)|\
        (?: $test $int $int)|(noisy $int)|(: $pet (speak $int))|(: $pet legs)|(grid $small $small)|(&random 1000)|\
        (+ $int 1 $int 2 i 3 i 4 (noisy 5) i 6)"),
    ("long", "l|5000000000|-9223372036854775807|9007199254740993|(&long i)",
        "(+ $long $int)|(* $long $long)|(/ $long $int)|(% $long $long)|(<< $long $int)|(>> $long $long)|(>>> $long $int)|(- $long)|\
        (&abs $long)|(&max $int $long)|(&bit-or $long $int)|(&long $double)|(&round $double)|(&long $any)|(&random 50000000000)"),
    ("double", "d|0.0|-0.0|0.1|-2.5|1.0|1e16|1.5e-7|1e300|5e-324|123456.789|(&random)",
        "(+ $double $long)|(- $double $double)|(* $double $double)|(/ $double $double)|(% $double $double)|(- $double)|(&abs $double)|\
        (&min $double $double)|(&max $double $int)|(&sqrt $double)|(&floor $double)|(&ceil $double)|(&sin $double)|(&cos $double)|\
        (&pow $double $double)|(&atan2 $double $double)|(&float $text)|(&float $any)|(v $small)"),
    ("text", "t|''|'a'|'Straße ΣΑΣ'|'😀b￿'|' 12 '|'-1.5e3'|'+7'|'inf'|'1_0'|'a,b,,c'",
        "(+ $text $any)|(+ $text $text)|(+ $double $text $test)|(&str $any)|(&upper $text)|(&lower $text)|(&substr $text $small)|\
        (&substr $text $small 3)|(&join (&split $text $text) '/')|(&join grid $text)|(&chr $int)|(t $small)|(? ($test $text) ($test 'x'))"),
    ("test", "y|true|false",
        "(< $int $long)|(<= $double $double)|(== $double $long)|(!= $int $int)|(< $int $int $int)|(== $text $text)|(>= $text $text)|\
        (== $any $any)|(!= $any $double)|(< $any $any)|(&& $test $test)|(! $test)|(^ $test $test)|(== $test $test)|\
        (&has m $any)|(&is $any Cat)|(== $pet null)|(== $any null)"),
    ("pet", "pet|pet|stray", "(other)|(Pet $small)|(Cat $int)|(: $pet friend)|(: $any (Pet))|(: $pet (Cat))"),
    ("any", "(xs 0)|(xs 1)|(xs 2)|(xs 3)|(xs 4)|(xs 5)|(xs 6)|(xs 7)|(xs 7 1)|(xs 8)|(xs 8 1 2)|(xs 10)|(xs 11)|(xs 12)|(xs 13)",
        "((&list $int) 0)|((&list $long) 0)|((&list $double) 0)|((&list $text) 0)|($sign $any $any)|($sign $any $int)|(+ $any $double)|\
        (- $any)|(&abs $any)|(&get m $any)|(&remove m $any)|(xs 7 $small)|(xs 2 $small)|(?: $test $any $long)"),
    ("sign", "+|-|*|/|%|^|<<|>>|>>>|&min|&max|&bit-and", "+"),
    ("jump", "(if ($test break))|(if ($test continue))|(try e ((if ($test continue))))|()", "$do"),
    ("do", "(&print $int $long)|(&print $double)|(&print $any)|(&print $text $test)|(&print $double $double)",
        "(= i $int)|(+= j $int)|(*= b (&byte $int))|(-= s 30000)|(= l $long)|(= d $double)|(= t $text)|(= y $test)|(= j $any)|(= d $any)|\
        (&put m $any $int)|(&put m $double $text)|(&put m $long 1)|(= (xs $small) $any)|(= (xs 8 $small $small) $any)|\
        (= (grid $small $small) (&short $int))|(+= (v $small) $double)|(:= v ($double 1 $double d))|(= (: $pet legs) $int)|\
        (+= (: $pet weight) $double)|(= (: $pet friend) $pet)|(&print m grid v)|(&shuffle grid)|(&sort v)|(throw $any)|\
        (if (true (let all (&list $double $long $int $double $any)) (&sort all) (&print all)))|\
        (if ($test $do) ($test $do $do) (else $do))|(switch $small (0 $do) (1 $do) (default $do))|\
        (if (true (var (int n)) (for n (0 $small) $do $jump) (&print n)))|(for k (0 $small) $jump (&print k))|\
        (for k (l (+ l 2)) (&print k))|(for k (3 0 -2) $jump (&print k))|(for k ($small 3 $small) (&print k) $jump)|\
        (if (true (var (byte k)) (for k (100 127 20) $jump) (&print k)))|(each x $any $jump (&print x))|(each x grid (&print x) $jump)|\
        (if (true (let round 0) (do ((+= round 1) $jump $do) (< round 3))))|(try e ($do $do) (&print 'inner' e) $do)"),
];

fn piece(rng: &mut Rng, kind: &str, depth: usize) -> String {
    let (_, leaves, forms) = GRAMMAR.into_iter().find(|(own, ..)| *own == kind).unwrap();
    let choices = Vec::from_iter(if depth == 0 || rng.below(3) == 0 { leaves } else { forms }.split('|'));
    let mut parts = choices[rng.below(choices.len())].split('$');
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        let (inner, rest) = part.split_at(part.find([' ', ')']).unwrap_or(part.len()));
        text += &(piece(
            rng,
            inner,
            if kind == "do" && inner != "do" && inner != "jump" { 3 } else { depth.saturating_sub(1) },
        ) + rest);
    }
    text
}

#[test]
fn random_programs_do_the_same_once_converted() {
    let first = std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap());
    for seed in first..first + 4 {
        let (rng, mut text) = (&mut Rng::new(seed), START.to_owned());
        for part in 0..30 {
            let lines = (0..25).map(|line| {
                format!("(tidy) (&print '{part}.{line}') (try e ({}) (&print e))\n", piece(rng, "do", 2))
            });
            text += &format!("(proc part{part} ()\n{}) (part{part})\n", String::from_iter(lines));
        }
        assert_eq!(differences(&format!("seed-{seed}"), &text), [""; 0]);
    }
}

#[test]
fn transcendental_functions_agree_to_the_last_bit() {
    let text = "(func double wide () (return (* (- (&random) 0.5) (&pow 10 (- (&random 40) 15)))))
        (for i (0 3000)
            (let x (wide)) (let y (* 20 (- (&random) 0.5))) (let axis (* (&random 2000) 1.5707963267948966))
            (let far (% x 1e6))
            (&print x (&round (* 1e9 (&sin x))) (&sin far) (&cos far) (&sin y) (&cos y) (&sin axis) (&cos axis) (&atan2 y x) (&atan2 (&random) y))
            (&print (&pow (&abs x) y) (&pow y (&round (* 30 y))) (&pow (+ 1 (/ y 1e10)) (* y 1e10)) (&pow 5e-320 (&random))))";
    assert_eq!(differences("functions", text), [""; 0]);
}
