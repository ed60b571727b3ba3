// Plays a game's sounds and music. A browser allows that only once the visitor has pressed something.

import { effect, signal } from "@preact/signals";
import { frame } from "../net/frame";
import { recall, remember } from "../net/memory";
import type { Sound, Track } from "../protocol/generated";

interface Mix {
  volume: number;
  isMuted: boolean;
  hasMusic: boolean;
}

/** What the visitor has chosen, for every game. */
export const mix = signal<Mix>(recall("mix") ?? { volume: 0.8, isMuted: false, hasMusic: true });

export function remix(change: Partial<Mix>): void {
  mix.value = { ...mix.value, ...change };
  remember("mix", mix.value);
}

/** Seconds after which a sound that is still loading is not worth playing. */
const LATE = 0.4;
/** A change of volume that is quicker than this clicks. */
const QUICKEST = 0.02;

interface Voice {
  source: AudioBufferSourceNode;
  gain: GainNode;
  track: Track;
}

function glide({ gain, context }: GainNode, to: number, seconds = 0): number {
  const end = context.currentTime + Math.max(QUICKEST, seconds);
  gain
    .cancelScheduledValues(0)
    .setValueAtTime(gain.value, context.currentTime)
    .linearRampToValueAtTime(to, end);
  return end;
}

export class Speaker {
  /** The game has had something to play. */
  readonly isWanted = signal(false);
  private output?: { context: AudioContext; all: GainNode; music: GainNode };
  private readonly buffers = new Map<string, Promise<AudioBuffer | undefined>>();
  private readonly voices = new Map<number, Voice>();
  private tracks: Track[] = [];
  private isAllowed = false;

  constructor(private readonly folder: string) {}

  /** Gives the way to stop. */
  start(): () => void {
    const stop = new AbortController();
    const unlock = () => {
      this.isAllowed = true;
      this.follow(this.tracks);
      void this.output?.context.resume();
    };
    for (const type of ["pointerup", "keydown"])
      addEventListener(type, unlock, { signal: stop.signal, capture: true });
    // The click that led to this page may count.
    this.isAllowed = navigator.userActivation?.hasBeenActive ?? false;
    const unmix = effect(() => this.setLevels());
    return () => {
      stop.abort();
      unmix();
      void this.output?.context.close();
    };
  }

  private setLevels(): void {
    const { volume, isMuted, hasMusic } = mix.value;
    if (!this.output) return;
    this.output.all.gain.value = isMuted || frame?.isSilent ? 0 : volume;
    this.output.music.gain.value = hasMusic ? 1 : 0;
  }

  private open(): typeof this.output {
    this.isWanted.value = true;
    if (this.output || !this.isAllowed) return this.output;
    const context = new AudioContext();
    this.output = { context, all: new GainNode(context), music: new GainNode(context) };
    this.output.music.connect(this.output.all).connect(context.destination);
    this.setLevels();
    return this.output;
  }

  private load(context: AudioContext, path: string): Promise<AudioBuffer | undefined> {
    const loading =
      this.buffers.get(path) ??
      fetch(this.folder + path.split("/").map(encodeURIComponent).join("/"))
        .then(async (response) => context.decodeAudioData(await response.arrayBuffer()))
        // The server may be restarting.
        .catch(() => void setTimeout(() => this.buffers.delete(path), 5000));
    this.buffers.set(path, loading);
    return loading;
  }

  /** In so many seconds. */
  play(sounds: Sound[], delay: number): void {
    const { context, all } = this.open() ?? {};
    if (!all || context?.state !== "running" || document.hidden) return;
    const start = context.currentTime + delay;
    for (const { path, volume } of sounds) {
      void this.load(context, path).then((buffer) => {
        if (!buffer || context.currentTime > start + LATE) return;
        const source = new AudioBufferSourceNode(context, { buffer });
        source.connect(new GainNode(context, { gain: volume })).connect(all);
        source.start(start);
      });
    }
  }

  follow(tracks: Track[]): void {
    this.tracks = tracks;
    const output = tracks.length > 0 ? this.open() : this.output;
    if (!output) return;
    for (const [number, { source, gain, track }] of this.voices) {
      if (tracks.some((own) => own.number === number)) continue;
      const end = glide(gain, 0, track.music ? tracks.find(({ music }) => music)?.fade : 0);
      if (source.buffer) source.stop(end);
      this.voices.delete(number);
    }
    for (const track of tracks) {
      const voice = this.voices.get(track.number);
      if (voice && voice.track.volume !== track.volume) glide(voice.gain, track.volume, track.fade);
      if (voice) voice.track = track;
      else if (track.volume > 0)
        void this.begin(output.context, track, track.music ? output.music : output.all);
    }
  }

  private async begin(context: AudioContext, track: Track, bus: GainNode): Promise<void> {
    const source = new AudioBufferSourceNode(context, { loop: track.loops ?? false });
    const voice = { source, gain: new GainNode(context, { gain: 0 }), track };
    this.voices.set(track.number, voice);
    const buffer = await this.load(context, track.path);
    if (!buffer || this.voices.get(track.number) !== voice) return;
    source.buffer = buffer;
    source.connect(voice.gain).connect(bus);
    source.start();
    glide(voice.gain, voice.track.volume, voice.track.fade);
  }
}
