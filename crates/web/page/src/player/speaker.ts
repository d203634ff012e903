// Plays the machine's samples, end to end.

import type { Sound } from "engine";

/** In seconds: how far ahead a sound starts, so that a late turn leaves no gap, and how far it may get. */
const LEAD = 0.08;
const MOST_LEAD = 0.5;

export class Speaker {
  isOn = true;
  private context?: AudioContext;
  private readonly playing = new Set<AudioBufferSourceNode>();
  private end = 0;

  play({ rate, samples }: Sound): void {
    // A browser allows no sound before a click or a key.
    if (!this.isOn || samples.length === 0 || !navigator.userActivation.hasBeenActive) return;
    const context = (this.context ??= new AudioContext({ sampleRate: rate }));
    if (this.end > context.currentTime + MOST_LEAD) return;
    const values = new Float32Array(samples.buffer);
    const buffer = new AudioBuffer({ length: values.length, sampleRate: rate });
    buffer.copyToChannel(values, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.onended = () => this.playing.delete(source);
    if (this.end <= context.currentTime) {
      this.end = Math.ceil((context.currentTime + LEAD) * rate) / rate;
    }
    source.start(this.end);
    this.end += buffer.duration;
    this.playing.add(source);
  }

  hush(): void {
    this.playing.forEach((source) => source.stop());
    this.playing.clear();
    this.end = 0;
  }

  /** Safari starts a context only in a click or a key. */
  wake(): void {
    if (this.context?.state === "suspended") void this.context.resume();
  }
}
