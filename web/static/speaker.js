// Plays clips of 16-bit mono audio one after another. Make it in a click, since browsers allow sound only then.
export class Speaker {
  context = new AudioContext();
  #queue = []; // the first is playing
  #source = null;

  // A clip is {rate, samples}, with onstart and onend if it wants them. One that is stopped gets no onend.
  add(clip) {
    this.#queue.push(clip);
    if (this.#queue.length === 1) this.#playFirst();
  }

  stop() {
    this.#queue = [];
    if (!this.#source) return;
    this.#source.onended = null;
    this.#source.stop();
    this.#source = null;
  }

  #playFirst() {
    const [clip] = this.#queue;
    const buffer = this.context.createBuffer(1, clip.samples.length || 1, clip.rate || this.context.sampleRate);
    buffer.copyToChannel(Float32Array.from(clip.samples, (sample) => sample / 32768), 0);
    this.#source = new AudioBufferSourceNode(this.context, { buffer });
    this.#source.connect(this.context.destination);
    this.#source.onended = () => {
      this.#source = null;
      this.#queue.shift();
      if (this.#queue.length) this.#playFirst();
      clip.onend?.();
    };
    this.context.resume();
    this.#source.start();
    clip.onstart?.();
  }
}
