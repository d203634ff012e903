//! The searches that the analysis makes over a directed graph, each linear in its size.

use super::Id;

/// The edges of each node, packed in one list.
pub(crate) struct Graph {
    starts: Vec<usize>,
    ends: Vec<Id>,
}

impl Graph {
    pub(crate) fn new(size: usize, edges: impl Iterator<Item = (Id, Id)> + Clone) -> Self {
        let mut starts = vec![0; size + 1];
        edges.clone().for_each(|(from, _)| starts[from] += 1);
        for node in 0..size {
            starts[node + 1] += starts[node];
        }
        let mut ends = vec![0; starts[size]];
        edges.for_each(|(from, to)| {
            starts[from] -= 1;
            ends[starts[from]] = to;
        });
        Self { starts, ends }
    }

    /// The graph with every edge turned round.
    pub(crate) fn backwards(size: usize, edges: impl Iterator<Item = (Id, Id)> + Clone) -> Self {
        Self::new(size, edges.map(|(from, to)| (to, from)))
    }

    pub(crate) fn size(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn from(&self, node: Id) -> &[Id] {
        &self.ends[self.starts[node]..self.starts[node + 1]]
    }

    /// The seeds, and the nodes that they lead to.
    pub(crate) fn reach(&self, seeds: impl IntoIterator<Item = Id>) -> Vec<bool> {
        self.reach_by(seeds, |_, _| true)
    }

    /// The same, by open edges only.
    pub(crate) fn reach_by(
        &self,
        seeds: impl IntoIterator<Item = Id>,
        is_open: impl Fn(Id, Id) -> bool,
    ) -> Vec<bool> {
        let mut reached = vec![false; self.size()];
        let mut pending: Vec<_> = seeds.into_iter().collect();
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut reached[node], true) {
                pending.extend(self.from(node).iter().filter(|&&to| is_open(node, to)));
            }
        }
        reached
    }

    /// Carries 64 facts along the edges at once, until no node gains one. `leaving` gives the
    /// facts that leave a node from those that have come to it.
    pub(crate) fn spread(&self, facts: &mut [u64], leaving: impl Fn(Id, u64) -> u64) {
        let mut pending: Vec<_> = (0..self.size()).rev().collect();
        while let Some(node) = pending.pop() {
            let leaving = leaving(node, facts[node]);
            for &to in self.from(node) {
                if leaving & !facts[to] != 0 {
                    facts[to] |= leaving;
                    pending.push(to);
                }
            }
        }
    }
}

/// Nodes in sets that can be joined.
pub(crate) struct Sets(Vec<Id>);

impl Sets {
    pub(crate) fn new(size: usize) -> Self {
        Self((0..size).collect())
    }

    /// The member that stands for the set of this one.
    pub(crate) fn find(&mut self, mut node: Id) -> Id {
        while self.0[node] != node {
            self.0[node] = self.0[self.0[node]];
            node = self.0[node];
        }
        node
    }

    pub(crate) fn join(&mut self, a: Id, b: Id) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b);
    }
}

/// The separate lives of one variable. A web is some uses with all the definitions whose value
/// they may see, so a name that is used again for something else has two.
pub(crate) struct Webs {
    /// Each use with its web, in the order of the uses.
    pub(crate) uses: Vec<(Id, Id)>,
    /// Each web with each of its definitions, in the order of the webs.
    definitions: Vec<(Id, Id)>,
}

impl Webs {
    /// `uses` must be in order. `before` adds the nodes that can run just before one to a list.
    pub(crate) fn new(
        size: usize,
        uses: &[Id],
        defines: impl Fn(Id) -> bool,
        before: impl Fn(Id, &mut Vec<Id>),
    ) -> Self {
        // Each node is marked with the first use whose search came to it, counting from 1.
        let (mut searched, mut defined) = (vec![0u32; size], vec![0u32; size]);
        let mut sets = Sets::new(uses.len() + 1);
        let (mut pending, mut earlier, mut definitions) = (Vec::new(), Vec::new(), Vec::new());
        for (search, &start) in (1..).zip(uses) {
            let mut is_first = |mark: &mut u32| {
                let is_first = *mark == 0;
                if is_first {
                    *mark = search;
                }
                sets.join(*mark as Id, search as Id);
                is_first
            };
            pending.push(start);
            while let Some(node) = pending.pop() {
                if is_first(&mut searched[node]) {
                    before(node, &mut earlier);
                }
                for node in earlier.drain(..) {
                    if !defines(node) {
                        pending.push(node);
                    } else if is_first(&mut defined[node]) {
                        definitions.push((search as Id, node));
                    }
                }
            }
        }
        for (web, _) in &mut definitions {
            *web = sets.find(*web);
        }
        definitions.sort_unstable();
        let uses = (1..).zip(uses).map(|(search, &id)| (id, sets.find(search))).collect();
        Self { uses, definitions }
    }

    pub(crate) fn web_of(&self, used_at: Id) -> Option<Id> {
        let index = self.uses.binary_search_by_key(&used_at, |&(id, _)| id).ok()?;
        Some(self.uses[index].1)
    }

    pub(crate) fn definitions(&self, web: Id) -> impl Iterator<Item = Id> {
        let first = self.definitions.partition_point(|&(other, _)| other < web);
        self.definitions[first..].iter().take_while(move |it| it.0 == web).map(|it| it.1)
    }
}
