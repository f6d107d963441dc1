// The client of a live conversation, for any page. It draws nothing, and tells of what happens by events:
//   microphone  "on", "muted" or "off", as the browser reports it
//   state       "asleep", "listening", "hearing", "thinking" or "speaking"
//   heard, said a caption of the person's words, or of the sentence that has begun to play
//   mode        the server has changed it
//   notice      something went wrong
//   ended       why, or "" if end() was called
import { Speaker } from "./speaker.js";

const releaseTail = 300; // ms: people let go a little before their last word ends
const maxBacklog = 5 * 32000; // bytes: audio that is later than five seconds is no longer a conversation

export class Conversation extends EventTarget {
  #speaker = new Speaker();
  #socket = null;
  #track = null;
  #clip = null; // one whose audio is the next message
  #tail = 0;
  #isOver = false;

  // mode is "open", "half" or "push". Call this in a click.
  async start({ mode = "open", wake = false, thread = "" }) {
    if (!navigator.mediaDevices) return this.end("A browser gives the microphone only to a page on HTTPS or localhost.");
    const { context } = this.#speaker;
    try {
      await context.audioWorklet.addModule("/static/microphone-worklet.js");
      const stream = await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: true, noiseSuppression: true, channelCount: 1 } });
      [this.#track] = stream.getAudioTracks();
      if (this.#isOver) return this.#track.stop();
      const frames = new AudioWorkletNode(context, "microphone", { numberOfOutputs: 0 });
      frames.port.onmessage = ({ data }) => this.#sendAudio(data);
      context.createMediaStreamSource(stream).connect(frames);
    } catch {
      return this.end("Talking needs a microphone: allow it in the browser's settings for this site.");
    }
    this.#track.onmute = () => this.#showMicrophone();
    this.#track.onunmute = () => this.#showMicrophone();
    this.#track.onended = () => this.end("The microphone has gone, so I stopped listening.");
    this.#enable(mode !== "push");

    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/chat/live?${new URLSearchParams({ mode, wake, thread })}`);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    this.#socket.onclose = () => this.end("The connection to Errand closed. Nothing that you were in the middle of saying was done.");
  }

  press() {
    clearTimeout(this.#tail);
    this.#enable(true);
    this.#send({ type: "press" });
  }

  release() {
    clearTimeout(this.#tail);
    this.#tail = setTimeout(() => {
      this.#enable(false);
      this.#send({ type: "release" });
    }, releaseTail);
  }

  // Drops what is being said, by either side.
  interrupt() {
    this.#speaker.stop();
    this.#send({ type: "interrupt" });
  }

  end(why = "") {
    if (this.#isOver) return;
    this.#isOver = true;
    this.#track?.stop();
    this.#socket?.close();
    this.#speaker.stop();
    this.#speaker.context.close();
    this.#showMicrophone();
    this.#tell("ended", why);
  }

  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  #enable(isOn) {
    if (this.#track) this.#track.enabled = isOn;
    this.#showMicrophone();
  }

  #showMicrophone() {
    if (this.#track?.readyState !== "live") return this.#tell("microphone", "off");
    this.#tell("microphone", this.#track.enabled && !this.#track.muted ? "on" : "muted");
  }

  #send(input) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(input));
  }

  // A muted track yields silence, which would pass for the end of a sentence.
  #sendAudio(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN || !this.#track.enabled || this.#track.muted) return;
    if (this.#socket.bufferedAmount > maxBacklog) return this.end("The connection is too slow for talking, so I stopped listening.");
    this.#socket.send(frame);
  }

  #receive(data) {
    if (data instanceof ArrayBuffer) {
      const { clip, rate, text = "" } = this.#clip;
      return this.#speaker.add({ rate, samples: new Int16Array(data), onstart: () => this.#tell("said", text), onend: () => this.#send({ type: "played", clip }) });
    }
    const event = JSON.parse(data);
    if (event.type === "clip") this.#clip = event;
    else if (event.type === "hush") this.#speaker.stop();
    else if (event.type === "ended") this.end(event.text);
    else this.#tell(event.type, event.text);
  }
}
