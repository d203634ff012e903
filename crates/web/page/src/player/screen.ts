// The picture, at a whole number of the display's pixels to each of the machine's.

import type { Frame } from "engine";
import { byId, part, setText } from "../dom";

/** The screen with a little border. The rest of the border may be cut off, for a bigger picture. */
const LEAST = { width: 272, height: 208 };

export class Screen {
  private readonly surround = part("screen");
  private readonly canvas = byId("picture", HTMLCanvasElement);
  private readonly text = part("screen-text");

  constructor() {
    new ResizeObserver(() => this.fit()).observe(this.surround);
    // Zooming may change the size of a pixel and not that of the surround.
    addEventListener("resize", () => this.fit());
  }

  show({ width, pixels, text }: Frame): void {
    const image = new ImageData(new Uint8ClampedArray(pixels.buffer), width);
    this.canvas.getContext("2d")?.putImageData(image, 0, 0);
    this.surround.style.backgroundColor = `rgb(${pixels.subarray(0, 3).join(" ")})`;
    setText(this.text, text);
  }

  private fit(): void {
    const { clientWidth, clientHeight } = this.surround;
    const most = Math.min(clientWidth / LEAST.width, clientHeight / LEAST.height);
    const scale = Math.max(1, Math.floor(most * devicePixelRatio)) / devicePixelRatio;
    const [width, height] = [this.canvas.width * scale, this.canvas.height * scale];
    const centred = (spare: number): string =>
      `${Math.round((spare / 2) * devicePixelRatio) / devicePixelRatio}px`;
    Object.assign(this.canvas.style, {
      width: `${width}px`,
      height: `${height}px`,
      left: centred(clientWidth - width),
      top: centred(clientHeight - height),
    });
  }
}
