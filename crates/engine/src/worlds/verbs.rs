//! What a deed needs before its handlers run, and what the engine does after them.

use clix_vm::{Fault, Result};
use clix_world::live::{Card, Character, Door, Item, Npc, Player, Thing};

use super::deeds::{Deed, Kind, Tried, Verdict, refused, require};
use super::host::Stage;

impl Stage<'_, '_> {
    /// Gives the deed that the handlers are to get.
    pub(super) fn begin(&mut self, deed: Deed) -> Tried<Deed> {
        match deed.kind {
            Kind::Step => return self.step(deed),
            Kind::Jump => {
                let from = deed.object.and_then(|thing| self.world.get(thing.cell()));
                return self.check(&deed).map(|()| Deed { from, ..deed });
            }
            Kind::Drag => return self.check(&deed).and_then(|()| Ok(self.choose_card(deed)?)),
            Kind::Change => self.change(&deed)?,
            Kind::Throw | Kind::Fire => return self.check(&deed).and_then(|()| self.load(deed)),
            Kind::Collision if let Some(missile) = deed.missile => self.begin_collision(&deed, missile)?,
            _ => self.check(&deed)?,
        }
        Ok(deed)
    }

    /// Gives the deed that follows at once, if any does. The handlers may have changed anything.
    pub(super) fn effect(&mut self, deed: Deed, verdict: Verdict) -> Tried<Option<Deed>> {
        match (deed.kind, deed.missile) {
            (Kind::Collision, Some(missile)) => {
                return Ok(self.end_collision(&deed, missile).map(|()| None)?);
            }
            (Kind::Stop, Some(missile)) if !self.world.get(missile.destroyed()) => {
                return Ok(self.come_down(missile).map(|()| None)?);
            }
            (Kind::Keystroke, _) if !self.game.handlers(Kind::KeyPress).is_empty() => {
                return Ok(Some(deed.then(Kind::KeyPress)));
            }
            _ => {}
        }
        if verdict != Verdict::Unheard {
            self.check(&deed)?;
        }
        if let Some(done) = self.do_card_verb(&deed, verdict) {
            return Ok(done.map(|()| None)?);
        }
        let (Some(object), Some(source)) = (deed.object, deed.source) else {
            return match deed.kind {
                Kind::Move | Kind::Jump | Kind::Exit | Kind::Enter => self.go_on(deed),
                Kind::Talk | Kind::Whisper => self.speak(&deed).map(|()| None),
                Kind::Receive => self.receive(&deed).map(|()| None),
                Kind::Own(_) if self.is_verb(&deed) => nothing_if(verdict == Verdict::Unheard).map(|()| None),
                _ => Ok(None),
            };
        };
        let is_granted = verdict == Verdict::Succeeded;
        match deed.kind {
            Kind::Think => return Ok(self.behave(source)?),
            Kind::Move | Kind::Jump | Kind::Exit | Kind::Enter => return self.go_on(deed),
            Kind::Click => return Ok(self.click(deed, is_granted)),
            Kind::Drag => return Ok(Some(self.after_drag(deed))),
            Kind::Give => return Ok(Some(deed.then(Kind::Receive))),
            Kind::Throw | Kind::Catch | Kind::Fire => self.shoot(&deed, object, source, is_granted)?,
            Kind::Drop => self.drop(&deed)?,
            Kind::Collision => self.bump(object, source, deed.normal)?,
            Kind::Talk | Kind::Whisper => self.speak(&deed)?,
            Kind::Receive => self.receive(&deed)?,
            Kind::Acquire => self.world.hand(object, *source)?,
            Kind::Discard => self.put_down(object, *source)?,
            Kind::Use | Kind::Toggle if let Some(door) = self.world.cast::<Door>(object) => {
                self.toggle(door, source)?
            }
            Kind::Use if let Some(door) = self.door_for(object, source)? => self.turn_key(door, source)?,
            Kind::Toggle => self.world.set(object.on(), !self.world.get(object.on())),
            Kind::Use | Kind::Own(_) if self.is_verb(&deed) => nothing_if(verdict == Verdict::Unheard)?,
            Kind::Destroy => self.destroy(object)?,
            Kind::Create => {
                require(is_granted || self.world.get(object.creatable()), || {
                    format!("You cannot make another {}.", self.world.name(object))
                })?;
                let copy = self.world.copy(object)?;
                self.world.set(copy.fixed(), false);
                self.world.set(copy.creatable(), false);
                self.bring(copy, |stage| stage.world.hand(copy, *source))?;
            }
            Kind::Kill => {
                let is_murder = self.world.is::<Player>(object) && self.world.is::<Player>(source);
                require(is_granted || !is_murder, || "Players cannot harm each other here.".into())?;
                self.kill(object)?;
            }
            _ => {}
        }
        Ok(None)
    }

    fn is_verb(&self, deed: &Deed) -> bool {
        Kind::VERBS.contains(&deed.kind) || self.game.event(deed.kind).is_some_and(|event| event.is_own_verb)
    }

    /// Whether characters can carry it, move it and destroy it.
    pub(super) fn is_loose(&self, thing: Thing) -> bool {
        (self.world.is::<Item>(thing) || self.world.is::<Card>(thing)) && !self.world.get(thing.fixed())
    }

    pub(super) fn has_room(&mut self, holder: Character) -> Tried {
        let count = self.world.stacked(holder.top()).count();
        self.world.heap.pay(count)?;
        require((count as i32) < self.world.get(holder.capacity()), || {
            format!("{} can carry no more.", self.world.name(*holder))
        })
    }

    fn check(&mut self, deed: &Deed) -> Tried {
        let mut things = [deed.object, deed.source.map(|source| *source)].into_iter().flatten();
        let is_gone = things.any(|thing| self.world.get(thing.destroyed()));
        require(
            !is_gone || matches!(deed.kind, Kind::Destroyed | Kind::Subtract | Kind::Add | Kind::Disappear),
            || "That is gone.".into(),
        )?;
        if let Some(checked) = self.check_card_verb(deed) {
            return checked;
        }
        match deed.kind {
            Kind::Drag | Kind::Drop if let Some(checked) = self.check_card_drag(deed) => return checked,
            Kind::Click => return self.check_click(deed),
            Kind::Drag | Kind::Drop => return self.check_drag(deed),
            Kind::Talk | Kind::Whisper => return self.check_speech(deed),
            Kind::Receive => return self.check_receipt(deed),
            _ if !self.is_verb(deed) => return Ok(()),
            _ => {}
        }
        let (Some(object), Some(source)) = (deed.object, deed.source) else {
            return require(matches!(deed.kind, Kind::Own(_)), || "That needs something to do it to.".into());
        };
        if matches!(deed.kind, Kind::Throw | Kind::Catch | Kind::Fire) {
            return self.check_shooting(deed, object, source);
        }
        let (name, is_carried) = (self.world.name(object), self.world.get(object.holder()) == Some(*source));
        require(is_carried || self.reaches(source, object)?, || format!("You cannot reach {name}."))?;
        let cannot = |what: &str| format!("You cannot {what} {name}.");
        match deed.kind {
            Kind::Acquire => {
                require(!is_carried && self.is_loose(object), || cannot("pick up"))?;
                self.has_room(source)
            }
            Kind::Discard => require(is_carried && self.is_loose(object), || cannot("put down")),
            Kind::Give => {
                require(is_carried && self.is_loose(object), || cannot("give away"))?;
                let dest = deed.dest.filter(|&dest| dest != source);
                let is_near = dest.map_or(Ok(false), |dest| self.reaches(source, *dest))?;
                require(is_near, || "Nobody is near enough to take it.".into())
            }
            Kind::Destroy => require(self.is_loose(object), || cannot("destroy")),
            Kind::Toggle => {
                require(self.world.is::<Door>(object) || self.world.is::<Item>(object), || cannot("toggle"))
            }
            Kind::Create => {
                require(self.world.is::<Item>(object), || cannot("copy")).and(self.has_room(source))
            }
            Kind::Kill => require(object != *source && self.world.is::<Character>(object), || cannot("kill")),
            _ => Ok(()),
        }
    }

    /// A `give` has brought it this far, or else its holder offers it. The key tells which.
    fn check_receipt(&mut self, deed: &Deed) -> Tried {
        let (Some(object), Some(dest)) = (deed.object, deed.dest) else {
            return refused("There is nothing to receive.");
        };
        let holder = self.world.get(object.holder()).filter(|&holder| holder != *dest);
        let is_meant = deed.key.is_empty() || self.world.get(object.offered());
        let is_near = holder.map_or(Ok(false), |holder| self.reaches(dest, holder))? || deed.key.is_empty();
        require(holder.is_some() && is_meant && is_near, || "Nobody offers that.".into())?;
        self.has_room(dest)
    }

    fn receive(&mut self, deed: &Deed) -> Tried {
        let (Some(object), Some(dest)) = (deed.object, deed.dest) else { return Ok(()) };
        self.world.set(object.offered(), false);
        self.world.hand(object, *dest)?;
        let giver = deed
            .source
            .map(|source| format!("{} gives you {}.", self.world.name(*source), self.world.name(object)));
        Ok(giver.map_or(Ok(()), |line| self.remind(Some(dest), &line))?)
    }

    /// The deed of a character's verb. Those of `receive` are the other way round: it is the one who gets.
    pub(super) fn verb(
        &mut self,
        kind: Kind,
        by: Character,
        object: Option<Thing>,
        dest: Option<Character>,
    ) -> Result<Deed> {
        let mut deed = self.located(Deed { dest, ..Deed::new(kind, object, Some(by)) });
        if kind == Kind::Receive {
            deed.source = object.and_then(|object| self.world.cast(self.world.get(object.holder())?));
            (deed.dest, deed.key) = (Some(by), "offer".into());
        } else if dest.is_none() {
            deed.dest = object.and_then(|object| self.world.cast(object));
        }
        if kind == Kind::Catch {
            return Ok(self.catching(deed));
        }
        if deed.dest.is_none() && kind == Kind::Give {
            deed.dest = self.within_reach(by)?.into_iter().find_map(|thing| self.world.cast(thing));
        }
        Ok(deed)
    }

    fn put_down(&mut self, item: Thing, holder: Thing) -> Tried {
        let Some(spot) = self.world.whereabouts(holder) else {
            return refused("There is nowhere to put it.");
        };
        Ok(self.world.place(item, spot)?)
    }

    /// Raises `created` if this is the first that the world sees of a thing.
    pub(super) fn bring(&mut self, thing: Thing, put: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let is_new = self.world.get(thing.id()) == 0;
        put(self)?;
        self.world.cast(thing).map_or(Ok(()), |missile| self.note_parent(missile))?;
        if is_new { self.notify(&self.about(Kind::Created, thing)) } else { Ok(()) }
    }

    pub(super) fn destroy(&mut self, thing: Thing) -> Result<()> {
        if self.world.cast::<Player>(thing).is_some_and(|player| !self.world.text(player.seat()).is_empty()) {
            return Err(Fault::script("a player's handle cannot be destroyed"));
        }
        if !self.world.get(thing.destroyed()) {
            self.notify(&self.about(Kind::Destroyed, thing))?;
        }
        self.world.set(thing.destroyed(), true);
        self.world.lift(thing)
    }

    fn kill(&mut self, victim: Thing) -> Tried {
        for item in self.world.piled(victim.top()) {
            if self.is_loose(item) && self.world.whereabouts(victim).is_some() {
                self.put_down(item, victim)?;
            }
        }
        match self.world.cast::<Player>(victim) {
            Some(player) => self.send_home(player)?,
            None if self.world.is::<Npc>(victim) => self.destroy(victim)?,
            None => {}
        }
        Ok(())
    }
}

fn nothing_if(is_unheard: bool) -> Tried {
    require(!is_unheard, || "Nothing happens.".into())
}
