//! A map from line numbers or addresses.

/// One for each key, and enough more that glibc maps fresh pages for them. It would carve exactly
/// 128K from its heap, and touch every page to zero it.
const SLOTS: usize = 0x1_1000;

/// A map with 16-bit keys that looks up without hashing and empties without visiting its keys.
pub(crate) struct Table<T> {
    /// For each key, where its entry is, or anything at all if it has none.
    slots: Box<[u16; SLOTS]>,
    entries: Vec<(u16, T)>,
}

impl<T> Table<T> {
    #[inline]
    pub(crate) fn get(&self, key: u16) -> Option<&T> {
        let (owner, value) = self.entries.get(usize::from(self.slots[usize::from(key)]))?;
        (*owner == key).then_some(value)
    }

    pub(crate) fn insert(&mut self, key: u16, value: T) {
        let slot = &mut self.slots[usize::from(key)];
        match self.entries.get_mut(usize::from(*slot)) {
            Some(entry) if entry.0 == key => entry.1 = value,
            _ => {
                *slot = self.entries.len() as u16;
                self.entries.push((key, value));
            }
        }
    }

    pub(crate) fn clear(&mut self) {
        self.entries.clear();
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        let slots = vec![0; SLOTS].try_into().expect("the length is SLOTS");
        Self { slots, entries: Vec::new() }
    }
}

/// It leaves the slots that are not in use untouched, so that they take no memory.
impl<T: Clone> Clone for Table<T> {
    fn clone(&self) -> Self {
        let mut table = Self::default();
        self.entries.iter().for_each(|(key, value)| table.insert(*key, value.clone()));
        table
    }
}
