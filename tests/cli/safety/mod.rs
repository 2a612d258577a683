//! Nothing is lost, nothing is run, and nothing is wrong in silence.

mod gifs;
mod limits;
mod meshes;
mod provenance;
mod references;
mod revisions;
mod text;
mod watching;
mod writing;
