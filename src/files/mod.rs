//! Reading and writing users' files: regular files only, bounded in size, and never half written.

mod images;
mod interrupt;
mod openexr;
mod paths;
mod read;
mod stamp;
mod write;

pub use self::images::{decode_image, decode_image_bytes};
pub use self::openexr::exr_headers;
pub use self::paths::{
    absolute, discreet, extension, folder, in_real_folder, inside, is_exr, is_png, is_remote, real, relative, same,
    tidy,
};
pub use self::read::{decoded, open, text};
pub use self::stamp::{Seen, Stamp};
pub use self::write::{Draft, cannot_write, create, create_numbered, unused_name};
