//! Collecting garbage cycles: destructors first, then the memory. `zend_gc_collect_cycles`.

use std::collections::HashSet;

use super::Machine;
use crate::heap::{Change, Counted, Holdings, ObjectId, THRESHOLD_STEP, Value, Walker};
use crate::quirks::memory::AfterDestructors;

/// An automatic collection that frees less than this was not worth running.
const WORTHWHILE_HAUL: usize = 100;
/// The bytes of the second stack that the collector takes to mark what is alive.
const STACK_SEGMENT: usize = 4096;

/// Whether the collector may run.
#[derive(Debug, Default)]
pub(crate) struct Collector {
    /// `gc_disable()` stops only the automatic runs.
    pub(crate) is_disabled: bool,
    pub(crate) is_running: bool,
    /// Whether the last search found anything alive.
    has_met_survivors: bool,
    /// How many passes have had a root to start from, and how much they have freed.
    pub(crate) runs: usize,
    pub(crate) collected: usize,
    /// The most possible roots that there were, or were allowed to be, at any collection.
    pub(crate) most_roots: usize,
}

impl dyn Machine + '_ {
    /// Makes room for the possible roots that did not fit in the buffer.
    pub(super) fn collect_cycles_if_due(&mut self) {
        if self.heap.roots.latecomers.is_empty() {
            return;
        }
        let mut latecomers = std::mem::take(&mut self.heap.roots.latecomers);
        latecomers.retain(|&each| self.heap.is_live(each) && self.heap.holders(each) > 0);
        let may_run = !self.collector.is_disabled && !self.collector.is_running;
        let buffer_grows = self.quirks.memory.collector_backs_off;
        if may_run || !buffer_grows {
            latecomers.iter().for_each(|&each| self.heap.forget_root(each));
        }
        if !may_run {
            return;
        }
        // They are held meanwhile, so letting go of them puts them in the emptied buffer.
        let floor = self.calls.held.len();
        latecomers.iter().rev().for_each(|&each| self.hold_garbage(each));
        let haul = self.collect_cycles();
        if buffer_grows {
            self.adjust_threshold(haul);
        }
        self.release_held(floor);
        self.heap.roots.latecomers.clear();
    }

    fn adjust_threshold(&mut self, haul: usize) {
        let (lowest, roots) = (self.quirks.memory.collector_lowest_threshold, &self.heap.roots);
        let is_still_full = self.quirks.memory.full_buffer_backs_off && roots.count() > roots.threshold;
        self.heap.roots.threshold = if haul < WORTHWHILE_HAUL || is_still_full {
            roots.threshold + THRESHOLD_STEP
        } else {
            roots.threshold.saturating_sub(THRESHOLD_STEP).max(lowest)
        };
    }

    /// Returns the number that `gc_collect_cycles()` does.
    pub(crate) fn collect_cycles(&mut self) -> usize {
        self.heap.forget_dying_roots();
        let policy = self.quirks.memory.garbage_after_destructors;
        if policy == AfterDestructors::FreedAtOnce {
            return self.collect_zvals();
        }
        if std::mem::replace(&mut self.collector.is_running, true) {
            return 0;
        }

        let temporaries = self.temporaries_to_root();
        if self.heap.roots.count() > 0 {
            temporaries.iter().for_each(|&each| self.heap.forget_root(each));
        }
        let (mut count, ran_destructors) = self.collect_arrays_and_objects();
        if ran_destructors && policy == AfterDestructors::SecondPass {
            count += self.collect_arrays_and_objects().0;
        }
        temporaries.iter().for_each(|&each| self.heap.note_possible_root(each));
        self.free_collector_buffer();
        self.heap.roots.latecomers.clear();
        self.collector.is_running = false;
        count
    }

    /// Freeing a temporary notes no possible root, so those in use must be in the buffer after a collection.
    fn temporaries_to_root(&self) -> Vec<Counted> {
        let depths = (0..self.depth()).rev().filter(|_| self.quirks.memory.collector_roots_temporaries);
        depths.flat_map(|depth| self.live_temporaries(depth)).filter_map(Value::counted).collect()
    }

    /// PHP 5 lists the zvals that are garbage, last met first, and holds them all until the end.
    fn collect_zvals(&mut self) -> usize {
        let mut roots = self.heap.roots.entries();
        roots.reverse();
        self.heap.roots.threshold = self.quirks.memory.collector_lowest_threshold;
        roots.iter().for_each(|&root| self.heap.forget_root(root));
        let garbage = self.garbage_from(&roots);
        let mut zvals = self.walking(|walker| walker.gather_zvals(&roots, garbage.clone()));
        zvals.reverse();
        // An object goes with the first zval that holds it.
        let with_object = |&zval: &Counted| {
            let object =
                self.heap.deref(zval.into()).counted().filter(|each| matches!(each, Counted::Object(_)));
            [Some(zval), object.filter(|object| garbage.contains(object))]
        };
        let pieces: indexmap::IndexSet<_> = zvals.iter().flat_map(with_object).flatten().collect();
        let pieces: Vec<_> = pieces.into_iter().collect();

        let floor = self.calls.held.len();
        pieces.iter().for_each(|&piece| self.hold_garbage(piece));
        let doomed = self.awaiting_destructors(&pieces);
        doomed.iter().for_each(|&object| self.destruct_in_place(object));
        if !doomed.is_empty() && !self.is_still_garbage(floor, &pieces) {
            let stop = self
                .corruption("its collector frees an object that a destructor has just brought back to life");
            self.defer(stop);
        } else {
            self.free_garbage(&pieces);
        }
        self.release_held(floor);
        zvals.len()
    }

    /// Whether nothing holds these but each other and the collector, whose holds start at `floor`.
    fn is_still_garbage(&mut self, floor: usize, pieces: &[Counted]) -> bool {
        self.calls.held.split_off(floor).into_iter().for_each(|piece| self.heap.drop_shared(piece));
        let garbage = self.garbage_from(pieces);
        pieces.iter().for_each(|&piece| self.hold_garbage(piece));
        pieces.iter().all(|piece| garbage.contains(piece))
    }

    /// One pass of PHP 7's collector, which lists the garbage in its buffer, after the roots that lead to it.
    /// Returns how much it freed, and whether it ran a destructor.
    fn collect_arrays_and_objects(&mut self) -> (usize, bool) {
        self.heap.compact_roots();
        let roots = self.heap.roots.entries();
        self.collector.runs += usize::from(!roots.is_empty());
        self.collector.most_roots = self.collector.most_roots.max(roots.len()).max(self.heap.roots.threshold);
        let garbage = if self.quirks.memory.collector_counts_property_tables {
            self.garbage_from(&roots)
        } else {
            self.garbage_with_private_tables(&roots)
        };
        roots.iter().filter(|root| !garbage.contains(root)).for_each(|&root| self.heap.forget_root(root));
        self.heap.compact_roots();
        let roots = self.heap.roots.entries();
        let mut count = 0;
        for thing in self.walking(|walker| walker.gather(&roots, garbage)) {
            count += usize::from(!matches!(thing, Counted::Cell(_)));
            if matches!(thing, Counted::Array(_) | Counted::Object(_)) {
                self.heap.add_root(thing);
            }
        }
        let mut pieces = self.heap.roots.entries();
        let doomed = self.awaiting_destructors(&pieces);
        if !doomed.is_empty() {
            count = count.saturating_sub(self.spare(&doomed, &mut pieces));
            let holds_stack = self.collector.has_met_survivors
                && self.quirks.allocation.collector_stack_outlasts_destructors;
            let stack = holds_stack.then(|| self.heap.allocate_block(STACK_SEGMENT));
            doomed.iter().for_each(|&object| self.destruct_without_freeing(object));
            stack.into_iter().for_each(|block| self.heap.free_block(block));
        }
        self.free_garbage(&pieces);
        self.heap.compact_roots();
        self.collector.collected += count;
        (count, !doomed.is_empty())
    }

    /// The garbage, to a collector that takes a table of properties as part of its object. It copies one
    /// that is shared. One that it meets as a root seems held from outside, so its cycle is missed.
    fn garbage_with_private_tables(&mut self, roots: &[Counted]) -> HashSet<Counted> {
        let mut mistaken = Vec::new();
        for (object, table, is_met_as_root) in self.heap.property_tables(roots) {
            if self.heap.holders(Counted::Array(table)) > 1 {
                self.heap.drop_shared(Value::Array(table));
                self.heap.object_mut(object).dynamic = Some(self.heap.duplicate_array(table));
            } else if is_met_as_root {
                mistaken.push(self.heap.retain(Value::Array(table)));
            }
        }
        let garbage = self.garbage_from(roots);
        mistaken.into_iter().for_each(|table| self.heap.drop_shared(table));
        garbage
    }

    /// A destructor may bring all that it can reach back to life, so that waits for another pass, for which
    /// the doomed objects stay in the buffer. Returns by how much the count falls.
    fn spare(&mut self, doomed: &[ObjectId], pieces: &mut Vec<Counted>) -> usize {
        let mut listed: HashSet<_> = pieces.iter().copied().collect();
        doomed.iter().for_each(|&object| _ = listed.remove(&Counted::Object(object)));
        let spared: Vec<_> = self.walking(|walker| {
            doomed.iter().flat_map(|&object| walker.within_reach(object, &mut listed)).collect()
        });
        spared.iter().for_each(|&(thing, _)| self.heap.forget_root(thing));
        pieces.retain(|piece| listed.contains(piece));
        doomed.len() + spared.iter().filter(|(_, was_counted)| *was_counted).count()
    }

    /// Empties one piece at a time, and whatever only that piece held is freed in the usual way.
    /// An object gives back its handle as soon as it is empty, so this order decides the next handles.
    fn free_garbage(&mut self, pieces: &[Counted]) {
        for &piece in pieces.iter().rev() {
            self.heap.meter.note(Change::Collected(piece));
        }
        let floor = self.calls.held.len();
        for &piece in pieces {
            if !self.heap.is_live(piece) {
                continue;
            }
            self.hold_garbage(piece);
            let queued = self.heap.queued();
            self.heap.queue_contents(piece);
            self.free_queued(queued);
            if let Counted::Object(id) = piece {
                self.heap.give_back_handle(id);
            }
        }
        self.release_held(floor);
    }

    fn hold_garbage(&mut self, piece: Counted) {
        let piece = self.heap.retain(piece.into());
        self.hold(piece);
    }

    fn garbage_from(&mut self, roots: &[Counted]) -> HashSet<Counted> {
        let (garbage, examined) = self.heap.find_garbage(roots);
        self.collector.has_met_survivors = examined.len() > garbage.len();
        self.heap.meter.burn(4 * examined.len() as u64);
        for thing in examined {
            if let Counted::Object(id) = thing {
                self.count_collector_buffer(id);
            }
            // To answer the collector, a container builds its table of properties.
            if let Counted::Object(id) = thing
                && self.heap.object(id).is_shown_aside()
                && !garbage.contains(&thing)
            {
                self.prepare_listing(id);
                self.heap.note_examined(id);
            }
        }
        garbage
    }

    fn walking<T>(&self, work: impl FnOnce(&Walker) -> T) -> T {
        work(&Walker { heap: &self.heap, holdings: &|id| self.holdings(id) })
    }

    /// Once PHP has built a table of all an object's properties, the collector goes by that table's order.
    fn holdings(&self, id: ObjectId) -> Holdings {
        let object = self.heap.object(id);
        let mut values = object.slots.clone();
        if object.dynamic.is_some() || object.was_listed.get() {
            values =
                self.classes.class(object.class).listing.iter().map(|&slot| values[slot as usize]).collect();
        }
        if object.is_shown_aside() {
            return Holdings { aside: object.held_out_of_sight().collect(), values };
        }
        values.extend(object.held_out_of_sight());
        let has_captures = self.closure(id).is_some_and(|closure| !closure.statics.is_empty());
        let aside = values.drain(..usize::from(has_captures)).collect();
        Holdings { aside, values }
    }

    fn awaiting_destructors(&self, pieces: &[Counted]) -> Vec<ObjectId> {
        let objects = pieces.iter().filter_map(|&piece| match piece {
            Counted::Object(id) => Some(id),
            _ => None,
        });
        objects.filter(|&id| self.heap.object(id).awaits_destructor).collect()
    }

    /// Runs a destructor while the object still has holders.
    pub(super) fn destruct_in_place(&mut self, object: ObjectId) {
        if self.heap.is_live(Counted::Object(object)) && self.heap.object(object).awaits_destructor {
            let floor = self.heap.queued();
            self.heap.queue_destructor(object);
            self.free_queued(floor);
        }
    }

    /// PHP 7's collector drops its count on an object without looking at what is left. So an object
    /// whose destructor broke the cycle waits in the buffer with a count of zero.
    fn destruct_without_freeing(&mut self, id: ObjectId) {
        if !self.heap.is_live(Counted::Object(id))
            || !std::mem::take(&mut self.heap.object_mut(id).awaits_destructor)
        {
            return;
        }
        self.hold_garbage(Counted::Object(id));
        self.heap.meter.note(Change::Destructed(Counted::Object(id)));
        self.destruct(id);
        let object = self.calls.held.pop().unwrap_or_default();
        self.heap.drop_shared(object);
    }
}
