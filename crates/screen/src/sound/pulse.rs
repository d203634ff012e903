//! Audio on Linux: the user's PulseAudio or PipeWire server, through its local socket.

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client};

use super::SAMPLE_RATE;

/// 80 ms of two-byte samples. The server's default is two seconds.
const BUFFER_BYTES: u32 = SAMPLE_RATE * 80 / 1000 * 2;

/// Plays what `fill` gives for as long as the result is kept.
pub(super) fn open(mut fill: impl FnMut(&mut [i16]) + Send + 'static) -> Option<impl Sized> {
    let client = Client::from_env(c"zxbasic").ok()?;
    let parameters = PlaybackStreamParams {
        sample_spec: SampleSpec {
            format: SampleFormat::S16Le,
            channels: 1,
            sample_rate: SAMPLE_RATE,
        },
        channel_map: ChannelMap::mono(),
        buffer_attr: BufferAttr { target_length: BUFFER_BYTES, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    };
    let mut samples = Vec::new();
    let source = move |bytes: &mut [u8]| {
        samples.resize(bytes.len() / 2, 0);
        fill(&mut samples);
        for (pair, sample) in bytes.as_chunks_mut().0.iter_mut().zip(&samples) {
            *pair = sample.to_le_bytes();
        }
        bytes.len()
    };
    let stream = client.create_playback_stream(parameters, source.as_playback_source());
    Some((futures::executor::block_on(stream).ok()?, client))
}
