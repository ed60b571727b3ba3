//! Missiles, as a scene has them.

use clix_world::live::{Missile, bounded};
use clix_world::plan::Rect;

use super::scenes::Painter;
use crate::view::{CycleElement, MissileView, ThingKind, ThingView};

/// The colour of one that has none.
const SHOT: &str = "#e0b341";

impl Painter<'_, '_, '_> {
    /// `None` for one that is not drawn.
    pub(super) fn missile(&mut self, missile: Missile) -> Option<ThingView> {
        let (world, shape) = (&self.stage.world, self.stage.world.shape(missile));
        let level = world
            .get(missile.level())
            .filter(|_| self.stage.is_shown(*missile) && world.get(missile.cargo()).is_none())?;
        let given = self.length(missile.width()).zip(self.length(missile.height()));
        let size = given.map_or(shape.bounds().size, <[f64; 2]>::from);
        let (color, tint) = (Some(missile.color()), self.palette.color(world, missile.tint()));
        let cycle = world.values(missile.cycle()).as_chunks().0.iter().map(|&[look, seconds]| CycleElement {
            look: self.palette.look_of(world, clix_vm::Ref::of(look), color, SHOT),
            seconds: world.heap.value(seconds).number().unwrap_or(1.0),
        });
        let view = MissileView {
            angle: world.get(missile.angle()).to_degrees().round().rem_euclid(360.0) as i32,
            faded: (100.0 - 100.0 * bounded(world.get(missile.opacity()), 0.0, 1.0)).round() as i32,
            warps: world.get(missile.warps()),
            cycle: cycle.collect(),
            tint,
        };
        let mut look = self.palette.look(world, missile.look(), color, SHOT);
        if !world.text(missile.label()).is_empty() {
            std::sync::Arc::make_mut(&mut look).label =
                Some(crate::words::caption(world.text(missile.label())));
        }
        Some(ThingView {
            id: world.get(missile.id()),
            kind: ThingKind::Missile,
            name: world.name(*missile),
            pane: self.stage.pane_of(level),
            rect: Rect {
                at: [0, 1].map(|axis| ThingView::rounded(shape.middle[axis] - size[axis] / 2.0)),
                size,
            },
            layer: world.get(missile.z()),
            stretched: look.image.is_some() && given.is_some(),
            round: shape.radius > 0.0,
            on: world.get(missile.on()),
            missile: Some(Box::new(view)),
            look,
            ..ThingView::default()
        })
    }
}
