/** A few small bells, made on the spot so that there is nothing to download. */

/** Pitches, in hertz. */
const TUNES = { turn: [659, 988], hurry: [1175, 1175, 1175], end: [523, 659, 784, 1047] };
const BEAT_SECONDS = 0.11;
const RING_SECONDS = 0.35;
const LOUDNESS = 0.2;
const TOO_LATE_MS = 3000;

let speaker = null;

export async function wakeSpeaker() {
  speaker ??= new AudioContext();
  await speaker.resume();
}

export async function play(tune) {
  const askedAt = performance.now();
  if (speaker?.state !== "running") await wakeSpeaker();
  // A speaker that was not allowed to wake does so at the next tap, when this is old news.
  if (performance.now() - askedAt > TOO_LATE_MS) return;
  TUNES[tune].forEach((pitch, beat) => ring(pitch, speaker.currentTime + beat * BEAT_SECONDS));
}

function ring(frequency, at) {
  const bell = new OscillatorNode(speaker, { type: "triangle", frequency });
  const volume = new GainNode(speaker, { gain: 0 });
  volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(LOUDNESS, at + 0.005);
  volume.gain.exponentialRampToValueAtTime(0.001, at + RING_SECONDS);
  bell.connect(volume).connect(speaker.destination);
  bell.start(at);
  bell.stop(at + RING_SECONDS);
}
