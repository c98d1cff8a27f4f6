//! Vector clocks, and the slots that they count in.
//!
//! A strand, which is a thread or a task, counts its epochs in a slot. Slots are few, so strands may share one. Whoever
//! follows the later of two such strands then seems to follow the earlier too, which can hide a race but never makes one.

use super::step::Scene;
use crate::program::races::Record;
use std::collections::VecDeque;

/// For each slot, the last epoch that lies in the past.
#[derive(Clone, Debug, Default)]
pub struct Clock(pub Vec<u32>);

impl Clock {
    pub fn join(&mut self, other: &Clock) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(own, &other)| *own = other.max(*own));
    }

    pub fn at(&self, slot: usize) -> u32 {
        self.0.get(slot).copied().unwrap_or(0)
    }

    pub fn raise(&mut self, slot: usize, epoch: u32) {
        self.0.resize(self.0.len().max(slot + 1), 0);
        self.0[slot] = self.0[slot].max(epoch);
    }
}

/// So many of a slot's scenes are remembered.
const SCENES: usize = 64;

#[derive(Default)]
pub struct Slot {
    /// The highest so far.
    pub epoch: u32,
    /// Each with the epoch from which it held.
    scenes: VecDeque<(u32, Scene)>,
}

impl Slot {
    pub fn next_epoch(&mut self, scene: Scene) -> u32 {
        self.epoch = Record::LAST_EPOCH.min(self.epoch + 1);
        if self.scenes.back().is_none_or(|(_, last)| *last != scene) {
            self.scenes.drain(..self.scenes.len().saturating_sub(SCENES - 1));
            self.scenes.push_back((self.epoch, scene));
        }
        self.epoch
    }

    /// For an epoch that is forgotten, the oldest that is known.
    pub fn scene_at(&self, epoch: u32) -> Scene {
        let known = self.scenes.iter().rfind(|(from, _)| *from <= epoch).or(self.scenes.front());
        known.map(|(_, scene)| *scene).unwrap_or_default()
    }
}
