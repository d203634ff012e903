//! The kitty graphics protocol: <https://sw.kovidgoyal.net/kitty/graphics-protocol/>.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use zxbasic_console::parts::bitmap::Bitmap;

/// Asks about a one-pixel image without showing it. A terminal that could show it answers `OK`.
pub(crate) const QUERY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
pub(crate) const DELETE_IMAGES: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";
const LONGEST_CHUNK: usize = 4096;

/// Shows `image` at the cursor, in place of the one that had this `id`.
pub(super) fn write(image: &Bitmap, id: u32, out: &mut Vec<u8>) -> io::Result<()> {
    let data = BASE64_STANDARD.encode(image.to_png(png::Compression::Fast)?);
    let chunks = data.as_bytes().chunks(LONGEST_CHUNK);
    let last = chunks.len() - 1;
    for (index, chunk) in chunks.enumerate() {
        out.write_all(b"\x1b_G")?;
        if index == 0 {
            write!(out, "a=T,f=100,i={id},p=1,C=1,")?;
        }
        write!(out, "q=2,m={};", u8::from(index < last))?;
        out.write_all(chunk)?;
        out.write_all(b"\x1b\\")?;
    }
    Ok(())
}
