//! Chooses values for inference variables (JLS 18.4), and constrains them by the use of a call's result (18.5.2).

use super::subtype::{Inference, Side};
use crate::java::types::{ClassType, RUNTIME_EXCEPTION, Type, Wildcard};

/// The bounds that a value may be taken from, in the order in which they are tried.
const STEPS: [Side; 3] = [Side::Equal, Side::Lower, Side::Upper];

impl Inference<'_> {
    /// The variables in these types that have no value yet.
    pub fn open_in<'a>(&self, types: impl IntoIterator<Item = &'a Type>) -> Vec<u32> {
        let mut found = Vec::new();
        for ty in types {
            ty.mentions(&mut |part| {
                if let Type::Unknown(id) = part
                    && self.is_open(*id)
                    && !found.contains(id)
                {
                    found.push(*id);
                }
                false
            });
        }
        found
    }

    fn is_open(&self, id: u32) -> bool {
        self.unknowns[id as usize].value.is_none()
    }

    /// These variables, with all the open ones that their bounds lead to.
    pub fn dependencies(&self, mut found: Vec<u32>) -> Vec<u32> {
        let mut next = 0;
        while let Some(&id) = found.get(next).filter(|_| self.table.spend(found.len())) {
            let mut direct = self.open_in(self.unknowns[id as usize].bounds.iter().map(|(_, bound)| bound));
            direct.retain(|other| !found.contains(other));
            found.extend(direct);
            next += 1;
        }
        found
    }

    pub fn resolve_all(&mut self) -> bool {
        self.resolve(&(0..self.unknowns.len() as u32).collect::<Vec<_>>())
    }

    pub fn resolve(&mut self, ids: &[u32]) -> bool {
        for &id in ids {
            while self.is_open(id) {
                let group = self.innermost_group(id);
                let before = self.unknowns.clone();
                if !self.resolve_from_bounds(&group) {
                    self.unknowns = before;
                    if !self.resolve_to_fresh_variables(&group) {
                        return false;
                    }
                }
            }
        }
        true
    }

    /// Variables that `id` depends on, and that depend only on each other.
    fn innermost_group(&self, id: u32) -> Vec<u32> {
        let mut group = self.dependencies(vec![id]);
        while let Some(smaller) =
            group[1..].iter().map(|other| self.dependencies(vec![*other])).find(|reached| reached.len() < group.len())
        {
            group = smaller;
        }
        group
    }

    fn proper_bounds(&self, id: u32, side: Side) -> Vec<Type> {
        let bounds = self.unknowns[id as usize].bounds.iter().filter(|(it, _)| *it == side);
        bounds.map(|(_, bound)| self.apply(bound)).filter(Type::is_proper).collect()
    }

    fn resolve_from_bounds(&mut self, group: &[u32]) -> bool {
        while group.iter().any(|id| self.is_open(*id)) {
            let open = || group.iter().copied().filter(|id| self.is_open(*id));
            let candidates = |side| open().filter_map(|id| Some((id, self.candidate(id, side)?))).collect::<Vec<_>>();
            let mut chosen = STEPS.into_iter().map(candidates).find(|found| !found.is_empty()).unwrap_or_default();
            // A capture's bound says something of the others, which is lost if they are chosen along with it.
            if let Some(capture) = chosen.iter().find(|(id, _)| self.unknowns[*id as usize].is_capture) {
                chosen = vec![capture.clone()];
            }
            if chosen.is_empty() {
                chosen = open().map(|id| (id, self.unbounded_value(id))).collect();
            }
            if !chosen.iter().all(|(id, value)| !value.is_huge() && self.bound(*id, Side::Equal, value)) {
                return false;
            }
        }
        true
    }

    fn candidate(&self, id: u32, side: Side) -> Option<Type> {
        let bounds = self.proper_bounds(id, side);
        let first = bounds.first()?;
        match side {
            Side::Equal => Some(first.clone()),
            Side::Lower => Some(self.table.least_upper_bound(&bounds)),
            Side::Upper => {
                let thrown = self.unbounded_value(id);
                let fits = bounds.iter().all(|bound| self.table.is_subtype(&thrown, bound));
                if fits { Some(thrown) } else { self.table.greatest_lower_bound(&bounds) }
            }
        }
    }

    fn unbounded_value(&self, id: u32) -> Type {
        if self.unknowns[id as usize].is_thrown { Type::named(RUNTIME_EXCEPTION) } else { Type::object() }
    }

    /// The last resort, for a variable such as `T extends Comparable<T>` of which nothing else is known.
    fn resolve_to_fresh_variables(&mut self, group: &[u32]) -> bool {
        let is_bounded_below = |id: &u32| !self.proper_bounds(*id, Side::Lower).is_empty();
        if group.iter().any(is_bounded_below) || self.table.is_exhausted() {
            return false;
        }
        // One variable stands for them all: a group that gets here is tied together by its bounds.
        let variable = self.table.fresh_variable();
        let value = Type::Variable(variable.clone());
        let mut uppers = Vec::new();
        for &id in group {
            self.unknowns[id as usize].value = Some(value.clone());
        }
        for &id in group {
            uppers.extend(self.proper_bounds(id, Side::Upper).into_iter().filter(|upper| *upper != value));
        }
        let Some(upper) = self.table.greatest_lower_bound(&uppers) else { return false };
        variable.set_bounds(Some(upper), None);
        true
    }

    /// Whether a call's result, which is the variable `id`, must be chosen before it is held against `target`.
    pub fn must_resolve_for(&self, id: u32, target: &Type) -> bool {
        let bounds = &self.unknowns[id as usize].bounds;
        if target.primitive().is_some() {
            return bounds.iter().any(|(_, bound)| bound.unboxed().is_some());
        }
        let below = || bounds.iter().filter(|(side, _)| *side != Side::Upper).map(|(_, bound)| bound);
        let disagree = |a: &Type, b: &Type| self.table.shared_generic_ancestors(a, b).iter().any(|(a, b)| a != b);
        let lowers = self.proper_bounds(id, Side::Lower);
        let is_wild =
            below().any(Type::has_wildcards) || lowers.iter().skip(1).any(|other| disagree(&lowers[0], other));
        (is_wild && !target.has_wildcards()) || below().any(|bound| self.table.needs_unchecked(bound, target))
    }

    /// Captures a type that may have inference variables in its wildcards.
    pub fn capture_open(&mut self, ty: &Type) -> Type {
        let Some(class) = ty.class().filter(|class| class.has_wildcards() && !ty.is_proper()) else {
            return self.table.capture(ty);
        };
        let arguments = class.arguments.iter().map(|argument| self.capture_argument(argument)).collect();
        Type::Class(ClassType::with_arguments(class, arguments))
    }

    fn capture_argument(&mut self, argument: &Type) -> Type {
        match argument.wildcard() {
            None => argument.clone(),
            Some(Wildcard::Any) => Type::Variable(self.table.fresh_variable()),
            Some(bounded) => {
                let unknown = self.fresh();
                self.unknowns.last_mut().into_iter().for_each(|it| it.is_capture = true);
                match bounded {
                    Wildcard::Extends(upper) => self.subtype(&unknown, upper),
                    _ => bounded.bound().is_some_and(|lower| self.subtype(lower, &unknown)),
                };
                unknown
            }
        }
    }

    /// A type for a message, with each variable replaced by the best that is known of it.
    pub fn best_guess(&self, ty: &Type) -> Type {
        ty.replace(&|part| {
            let Type::Unknown(id) = part else { return None };
            let bounds = &self.unknowns[*id as usize].bounds;
            let known = || bounds.iter().filter(|(_, bound)| !matches!(bound, Type::Unknown(_)));
            // An early bound comes from what the source says, and a late one from the clash.
            let first = known().find(|(side, _)| *side != Side::Upper).or_else(|| known().next());
            first.map(|(_, bound)| self.apply(bound))
        })
    }
}
