//! A player's stick and buttons, and seats that the script plays.

use clix_vm::{Fault, Result};
use clix_world::live::Player;

use super::deeds::{Tried, refused, require};
use super::host::Stage;
use super::runner::Runner;
use crate::{SeatId, words};

impl Runner<'_> {
    pub(super) fn hand_over(&mut self, seat: SeatId, to_bot: bool) -> Tried {
        require(self.host.game.settings.bots, || "This game's script plays no seats.".into())?;
        self.make_player(seat)?;
        let mut stage = self.stage();
        let Some(player) = stage.player(seat) else { return Ok(()) };
        stage.world.set(player.bot(), to_bot);
        stage.let_go(player);
        if to_bot && !stage.world.get(player.present()) { self.join(seat, None, None, None) } else { Ok(()) }
    }
}

impl Stage<'_, '_> {
    fn button(&self, name: &str) -> std::result::Result<i32, String> {
        let buttons = &self.game.settings.buttons.0;
        let all = || if buttons.is_empty() { "none".to_owned() } else { words::listed(buttons) };
        let missing =
            || format!("there is no button called `{}`: game.toml has {}", words::caption(name), all());
        buttons.iter().position(|own| own == name).map(|place| 1 << place).ok_or_else(missing)
    }

    pub(super) fn control(&mut self, seat: SeatId, stick: [i8; 2], held: &[String]) -> Tried {
        require(self.game.has_stick(), || "This game has no stick or buttons.".into())?;
        let (player, mut buttons, now) = (self.present_at(seat)?, 0, self.now());
        for name in held {
            buttons |= self.button(name).or_else(|reason| refused(words::capitalized(&reason) + "."))?;
        }
        let world = &mut self.world;
        let earlier = if world.get(player.pressed_at()) == now { world.get(player.pressed()) } else { 0 };
        world.set(player.pressed(), earlier | buttons & !world.get(player.buttons()));
        world.set(player.pressed_at(), now);
        world.set(player.buttons(), buttons);
        for (field, part) in [player.stick_x(), player.stick_y()].into_iter().zip(stick) {
            world.set(field, f64::from(part.clamp(-100, 100)) / 100.0);
        }
        Ok(())
    }

    pub(super) fn let_go(&mut self, player: Player) {
        [player.stick_x(), player.stick_y()].into_iter().for_each(|field| self.world.set(field, 0.0));
        [player.buttons(), player.pressed()].into_iter().for_each(|field| self.world.set(field, 0));
    }

    /// Whether a button has gone down since the tick before, and whether it is down now.
    pub(super) fn button_of(&self, player: Player, name: &str) -> Result<[bool; 2]> {
        let (world, bit) = (&self.world, self.button(name).map_err(Fault::script)?);
        let is_fresh = world.get(player.pressed_at()) + 1 >= self.now();
        Ok([is_fresh && world.get(player.pressed()) & bit != 0, world.get(player.buttons()) & bit != 0])
    }
}
