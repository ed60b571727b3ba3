//! The computer plays itself through whole matches.

use clix_engine::{Game, Input, Match, Setup};

use crate::{bundled, scene, tick};

const SECONDS: u32 = 8 * 60;

/// Gives each side's goals.
fn duel(game: &Game, seed: u64, variation: u32, first: &str) -> [u32; 2] {
    let mut setup = Setup::new(seed, None);
    setup.options.extend([("variation".into(), variation.to_string()), ("first-ai".into(), first.into())]);
    let mut played = Match::start(game.clone(), setup.clone()).unwrap();
    for seat in ["p1", "p2"] {
        played.apply(&Input::Bot { seat: seat.into(), plays: true }).unwrap();
    }
    // Where the ball has been lately, and since when.
    let mut rest = ([0.0; 2], 0);
    for second in 0..SECONDS {
        assert_eq!(played.result(), None);
        assert_eq!(tick(&mut played, 60).faults.len(), 0);
        let scene = scene(&mut played);
        let Some(ball) = scene.things.iter().find(|thing| thing.name == "Ball") else { continue };
        let [x, y] = ball.rect.middle();
        assert!((20.0..1260.0).contains(&x) && (20.0..700.0).contains(&y), "{variation}: out at {x}, {y}");
        if (x - rest.0[0]).hypot(y - rest.0[1]) > 60.0 {
            rest = ([x, y], second);
        }
        assert!(second - rest.1 < 20, "{seed}, {variation}: stuck at {x}, {y} from second {}", rest.1);
    }
    assert!(played.result().is_some());
    if seed == 0 {
        assert_eq!(
            Match::replay(game.clone(), setup, None, &Input::packed(played.inputs())).unwrap().hash(),
            played.hash()
        );
    }
    let overlays = scene(&mut played).show.overlays.clone();
    [39.0, 61.0].map(|x| overlays.iter().find(|overlay| overlay.at[0] == x).unwrap().text.parse().unwrap())
}

#[test]
fn every_variation_has_goals_and_a_ball_that_never_sticks() {
    let game = bundled("squareball");
    for variation in 1..=8 {
        let goals = duel(&game, u64::from(variation % 4), variation, "same");
        assert!(goals[0] + goals[1] >= 3, "{variation}: {goals:?}");
    }
}

#[test]
fn the_advanced_ai_wins_more_from_either_side() {
    let game = bundled("squareball");
    let wins = (1..=8).filter(|&variation| {
        let is_first = variation <= 4;
        let goals = duel(&game, 9, variation, if is_first { "advanced" } else { "normal" });
        goals[usize::from(!is_first)] > goals[usize::from(is_first)]
    });
    assert!(wins.count() >= 7);
}
