//! Overlays, sounds and music.

use clix_vm::{Fault, Ref, Result};
use clix_world::live::{self, Level, Player, Record, Thing, bounded};
use clix_world::shape::Point;

use super::host::Stage;
use super::scenes::Painter;
use super::speech::clipped;
use crate::view::{Overlay, Show, Sound, Track};
use crate::{limits, words};

/// Of the picture's height, in hundredths.
const TEXT_SIZE: f64 = 5.0;

/// A sound, with the number of the level and the point that it comes from, unless everyone hears it.
pub(super) type Cue = (Sound, Option<(i32, Point)>);

/// What is left out is full.
fn loudness(volume: f64) -> f64 {
    if volume == 0.0 { 1.0 } else { bounded(volume, 0.0, 1.0) }
}

impl<'a> Stage<'_, 'a> {
    fn sound_called(&self, name: Ref) -> Result<&'a str> {
        let name = clipped(self.world.heap.text(name));
        let missing =
            || Fault::script(format!("there is no sound called `{}` in assets/", words::caption(name)));
        self.game.package().sound(name).ok_or_else(missing)
    }

    pub(super) fn sound(&mut self, name: Ref, volume: f64, source: Option<Thing>) -> Result<()> {
        self.world.heap.pay(50)?;
        let sound = Sound { path: self.sound_called(name)?.to_owned(), volume: loudness(volume) };
        let place = |thing| {
            let level: Level = self.world.level_at(self.embodied(thing))?;
            Some((self.world.get(level.number()), self.shape_of(thing).ok()?.middle))
        };
        let place = source.map(place);
        if place != Some(None) && self.host.cues.len() < limits::EVENTS {
            self.host.cues.push((sound, place.flatten()));
        }
        Ok(())
    }

    /// Music takes the place of the music. What loops already, by that name, only changes its volume.
    pub(super) fn play_track(
        &mut self,
        name: Ref,
        volume: f64,
        fade: i32,
        [loops, is_music]: [bool; 2],
    ) -> Result<()> {
        let (path, realm, world) = (self.sound_called(name)?, self.world.realm(), &mut self.world);
        let is_same =
            |own: &live::Track| world.get(own.music()) == is_music && world.text(own.name()) == path;
        let known = world.each(realm.tracks()).find(|own| is_same(own) && loops && world.get(own.loops()));
        let is_over = |own: &live::Track| {
            is_same(own) || is_music && world.get(own.music()) || world.get(own.volume()) == 0.0
        };
        let others = Vec::from_iter(world.each(realm.tracks()).filter(|own| !is_over(own)));
        if others.len() >= limits::TRACKS {
            return Err(Fault::script(format!("{} sounds may loop at once at most", limits::TRACKS)));
        }
        let (track, count) = (world.make::<live::Track>()?, world.count(realm.notices(), 1));
        world.set(track.number(), known.map_or(count, |known| world.get(known.number())));
        world.set(track.volume(), loudness(volume));
        world.set(track.fade(), fade.max(0));
        world.set(track.loops(), loops);
        world.set(track.music(), is_music);
        world.write(track.name(), path)?;
        world.array(others.into_iter().chain([track])).map(|tracks| world.hold(realm.tracks(), tracks))
    }

    /// With no name, it is the music.
    pub(super) fn hush(&mut self, name: Option<Ref>, fade: i32) -> Result<()> {
        let name = name.filter(|&name| !self.world.heap.text(name).is_empty());
        let (path, world) = (name.map(|name| self.sound_called(name)).transpose()?, &mut self.world);
        for track in Vec::from_iter(world.each(world.realm().tracks())) {
            if path.map_or(world.get(track.music()), |path| world.text(track.name()) == path) {
                world.set(track.volume(), 0.0);
                world.set(track.fade(), fade.max(0));
                world.count(world.realm().notices(), 1);
            }
        }
        Ok(())
    }

    pub(super) fn overlay(
        &mut self,
        [id, text]: [Ref; 2],
        place: [f64; 3],
        color: Option<Ref>,
        who: Option<Player>,
    ) -> Result<()> {
        match who {
            Some(player) => self.nudge(player),
            None => _ = self.world.count(self.world.realm().notices(), 1),
        }
        let world = &mut self.world;
        let all = world.held(who.map_or(world.realm().overlays(), Player::overlays));
        if world.heap.text(text).is_empty() {
            return world.heap.map_remove(all, id.slot()).map(drop);
        }
        let overlay: live::Overlay = world.make()?;
        world.hold(overlay.text(), text);
        color.into_iter().for_each(|color| world.hold(overlay.color(), color));
        let fields = [overlay.x(), overlay.y(), overlay.size()];
        fields.into_iter().zip(place).for_each(|(field, share)| world.set(field, bounded(share, 0.0, 100.0)));
        world.heap.map_put(all, id.slot(), overlay.address().slot())?;
        let is_within = world.heap.map_length(all) <= limits::OVERLAYS;
        is_within
            .then_some(())
            .ok_or_else(|| Fault::script(format!("a screen may have {} overlays at most", limits::OVERLAYS)))
    }
}

impl Painter<'_, '_, '_> {
    pub(super) fn show(&mut self, reader: Option<Player>) -> Show {
        let (world, realm) = (&self.stage.world, self.stage.world.realm());
        let maps = [Some(realm.overlays()), reader.map(Player::overlays)].into_iter().flatten();
        let overlays =
            maps.flat_map(|map| world.heap.map_entries(world.held(map))).filter_map(|(_, overlay)| {
                let overlay: live::Overlay = world.as_record(overlay)?;
                Some(Overlay {
                    text: clipped(world.text(overlay.text())).to_owned(),
                    at: Some([world.get(overlay.x()), world.get(overlay.y())])
                        .filter(|&at| at != [0.0; 2])
                        .unwrap_or([50.0; 2]),
                    size: self.length(overlay.size()).unwrap_or(TEXT_SIZE),
                    color: self.palette.color(world, overlay.color()).unwrap_or("#ffffff".to_owned()),
                })
            });
        let tracks = world.each(realm.tracks()).map(|track| Track {
            number: world.get(track.number()),
            path: world.text(track.name()).to_owned(),
            volume: world.get(track.volume()),
            fade: f64::from(world.get(track.fade())) / limits::TICKS as f64,
            loops: world.get(track.loops()),
            music: world.get(track.music()),
        });
        Show { overlays: overlays.collect(), tracks: tracks.collect() }
    }
}
