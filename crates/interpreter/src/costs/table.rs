//! A model's table of costs, which only the tool that fits them can change.

use std::ops::Deref;
#[cfg(feature = "fitting")]
use std::sync::RwLock;

/// Declares a struct of T-states, each of which that tool can find by its name.
macro_rules! costs {
    ($(#[$about:meta])* $visibility:vis struct $name:ident { $($(#[$doc:meta])* $cost:ident,)* }) => {
        $(#[$about])*
        #[derive(Clone)]
        $visibility struct $name { $($(#[$doc])* $visibility $cost: u32,)* }

        impl $name {
            #[allow(dead_code, reason = "only some tables leave costs out")]
            pub(crate) const NOTHING: Self = Self { $($cost: 0,)* };
        }

        #[cfg(feature = "fitting")]
        impl $crate::costs::Named for $name {
            fn named(&mut self) -> Vec<(&'static str, &mut u32)> {
                vec![$((stringify!($cost), &mut self.$cost)),*]
            }
        }
    };
}
pub(crate) use costs;

pub(crate) struct Tariff<T: 'static> {
    built_in: T,
    #[cfg(feature = "fitting")]
    on_trial: RwLock<Option<&'static T>>,
}

impl<T> Tariff<T> {
    pub(crate) const fn new(built_in: T) -> Self {
        Self {
            built_in,
            #[cfg(feature = "fitting")]
            on_trial: RwLock::new(None),
        }
    }
}

impl<T> Deref for Tariff<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        #[cfg(feature = "fitting")]
        if let Some(on_trial) = *self.on_trial.read().expect("no writer panics") {
            return on_trial;
        }
        &self.built_in
    }
}

#[cfg(feature = "fitting")]
pub(crate) trait Named: Clone + Sync {
    fn named(&mut self) -> Vec<(&'static str, &mut u32)>;
}

#[cfg(feature = "fitting")]
impl<T: Named> Tariff<T> {
    pub(crate) fn revise(&self, change: &mut dyn FnMut(&'static str, &mut u32)) {
        let costs = Box::leak(Box::new(T::clone(self)));
        costs.named().into_iter().for_each(|(name, tstates)| change(name, tstates));
        *self.on_trial.write().expect("no writer panics") = Some(costs);
    }
}
