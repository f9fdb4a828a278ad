//! A graph to colour.

use super::{Error, Result};

/// An undirected graph whose vertices count from 0.
#[derive(Clone, Debug)]
pub struct Graph {
    /// An edge that was given twice is listed twice.
    neighbours: Vec<Vec<u32>>,
    pub loops_left_out: u64,
}

impl Graph {
    const MAX_VERTICES: usize = 1_000_000;

    /// A graph with no edges.
    ///
    /// # Errors
    /// Past a million vertices.
    pub fn new(vertices: usize) -> Result<Self> {
        if vertices > Self::MAX_VERTICES {
            return Err(Error::invalid(format!(
                "{vertices} vertices; the limit is {}",
                Self::MAX_VERTICES
            )));
        }
        Ok(Self { neighbours: vec![Vec::new(); vertices], loops_left_out: 0 })
    }

    /// Adds an edge. Adding one twice does no harm.
    ///
    /// # Errors
    /// If an end is no vertex, or both ends are the same, since no colouring could allow that.
    pub fn connect(&mut self, a: usize, b: usize) -> Result<()> {
        if a.max(b) >= self.vertices() {
            return Err(Error::invalid(format!(
                "an edge ends past the last of {} vertices",
                self.vertices()
            )));
        } else if a == b {
            return Err(Error::invalid("an edge joins a vertex to itself, so no colouring exists"));
        }
        self.neighbours[a].push(b as u32);
        self.neighbours[b].push(a as u32);
        Ok(())
    }

    /// The number of vertices.
    pub fn vertices(&self) -> usize {
        self.neighbours.len()
    }

    /// How many edges from a vertex to itself its file had. They allow no colouring at all.
    pub fn loops_left_out(&self) -> u64 {
        self.loops_left_out
    }

    /// For each vertex, its neighbours in order, once each.
    pub fn adjacency(&self) -> Vec<Vec<usize>> {
        let distinct = |listed: &Vec<u32>| {
            let mut others: Vec<usize> = listed.iter().map(|&other| other as usize).collect();
            others.sort_unstable();
            others.dedup();
            others
        };
        self.neighbours.iter().map(distinct).collect()
    }
}
