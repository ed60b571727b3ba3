//! A view that is kept up to date by patches is the view that would be built afresh.

use std::sync::Arc;

use clix_engine::worlds::Watch;
use clix_engine::{Match, Rng, SeatId, Setup};

use crate::saves::{all_sorts, any_input};

#[test]
fn patched_views_and_their_deltas_match_fresh_views() {
    let mut rng = Rng::new(2);
    for (seed, game) in (0..).zip(all_sorts(&mut rng)) {
        let mut played = Match::start(game, Setup::new(seed, None)).unwrap();
        let eyes =
            Vec::from_iter((0..played.seats().len().min(2) as u16).map(SeatId).map(Some).chain([None]));
        let mut held = Vec::from_iter(eyes.iter().map(|&eye| Arc::new(played.view(eye))));
        let mut clients = Vec::from_iter(held.iter().map(|view| (**view).clone()));
        for step in 0..120 {
            let inputs = Vec::from_iter((0..=rng.below(3)).map(|_| {
                let input = any_input(&mut played, &mut rng);
                _ = played.apply(&input);
                input
            }));
            let world = played.world().unwrap();
            let is_thorough = world.is_in_doubt();
            let watches = eyes.iter().zip(&mut held).map(|(&seat, view)| Watch { seat, view, is_thorough });
            world.refresh(watches, true, |eye, delta| {
                clients[eyes.iter().position(|&own| own == eye).unwrap()].update(delta);
            });
            world.shown();
            for (&eye, client) in eyes.iter().zip(&clients) {
                let fresh = played.view(eye);
                assert!(
                    *client == fresh,
                    "{seed}, {step}, {eye:?}: {inputs:?} left out {:?}",
                    client.delta_to(&fresh)
                );
            }
        }
    }
}
