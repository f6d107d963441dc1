// Turns the microphone's sound into 20 ms frames of 16-bit samples at 16 kHz, on the audio thread.
const rate = 16000;
const frameSamples = 320;

class Microphone extends AudioWorkletProcessor {
  frame = new Int16Array(frameSamples);
  filled = 0;
  // Each sample that goes out is the mean of those that came in for it, which keeps high tones from folding down.
  sum = 0;
  count = 0;
  phase = 0;

  process([[samples = []]]) {
    for (const sample of samples) {
      this.sum += sample;
      this.count++;
      this.phase += rate;
      if (this.phase < sampleRate) continue;
      for (; this.phase >= sampleRate; this.phase -= sampleRate) this.put(this.sum / this.count);
      this.sum = 0;
      this.count = 0;
    }
    return true;
  }

  put(sample) {
    this.frame[this.filled++] = Math.max(-1, Math.min(1, sample)) * 32767;
    if (this.filled < frameSamples) return;
    this.port.postMessage(this.frame.slice().buffer);
    this.filled = 0;
  }
}

registerProcessor("microphone", Microphone);
