// An AudioWorklet: it hands on the microphone's samples untouched, a few hundredths of a second at a time.

const SECONDS = 0.04;

registerProcessor(
  "capture",
  class extends AudioWorkletProcessor {
    /** @type {number[]} */
    samples = [];

    process([[channel]]) {
      for (const sample of channel ?? []) this.samples.push(Math.max(-1, Math.min(1, sample)) * 32767);
      if (this.samples.length >= SECONDS * sampleRate) this.port.postMessage(Int16Array.from(this.samples.splice(0)));
      return true;
    }
  },
);
