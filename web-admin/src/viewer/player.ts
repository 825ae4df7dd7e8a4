// Plays one round. It knows nothing of the page: time is handed to it, and frames are fetched for it.
import { shotsOf, type Range, type Shot } from "./model";

export type Fetcher = (range: { from: number; to?: number; limit?: number }) => Promise<Range>;

export interface Listener {
  onChange: () => void;
  onEnd: () => void;
}

const FETCH_FRAMES = 120;
const FETCH_WHEN_LEFT = 90;
const KEPT_FRAMES = 2000;

export class Player {
  /** All of the latest answer but its frames. */
  stage?: Omit<Range, "frames">;
  error?: unknown;
  isPlaying = false;
  speed = 1;

  private shots: Shot[] = [];
  private index = 0;
  private shownMs = 0;
  private isFetching = false;
  /** The turn to go to once the seek under way has landed. Dragging asks for many; the last counts. */
  private target?: number;
  private isSeeking = false;
  /** The turn that a failed seek was for, to which Play goes. */
  private missed?: number;
  /** The turn at whose pause Play was pressed. */
  private resumed?: number;

  constructor(
    private readonly fetch: Fetcher,
    private readonly listener: Listener,
  ) {}

  get shot(): Shot | undefined {
    return this.shots[this.index];
  }

  /** Where it is, or is about to be. */
  get turn(): number {
    return this.target ?? this.shot?.turn ?? this.missed ?? 1;
  }

  async seek(turn: number): Promise<void> {
    this.target = Math.max(1, Math.min(turn, this.stage?.turns ?? turn));
    if (this.isSeeking) return;
    this.isSeeking = true;
    this.error = this.missed = this.resumed = undefined;
    try {
      while (this.target !== this.shot?.turn) {
        await this.land(this.target);
        this.target = Math.min(this.target, this.stage?.turns ?? this.target);
        this.listener.onChange();
      }
    } catch (error) {
      this.missed = this.target;
      this.fail(error);
    }
    this.target = undefined;
    this.isSeeking = false;
    this.listener.onChange();
  }

  /** One frame on or back, and stops there. */
  async step(direction: 1 | -1): Promise<void> {
    this.isPlaying = false;
    const neighbour = this.isSeeking ? undefined : this.shots[this.index + direction];
    await this.seek(neighbour?.turn ?? this.turn + direction);
  }

  setPlaying(isPlaying: boolean): void {
    this.isPlaying = isPlaying;
    this.error = undefined;
    this.resumed = this.shot?.turn;
    if (isPlaying && this.missed !== undefined) void this.seek(this.missed);
    this.listener.onChange();
  }

  /** Lets so much time pass. */
  tick(elapsedMs: number): void {
    const before = this.shot;
    if (before === undefined || this.isSeeking) return;
    if (this.isPlaying) this.shownMs += elapsedMs * this.speed;
    while (this.isPlaying && this.advance());
    if (this.shot !== before) this.listener.onChange();
    if (this.isPlaying) void this.fetchAhead();
  }

  private advance(): boolean {
    const shot = this.shot;
    if (shot?.pause?.ms === null && shot.turn !== this.resumed) {
      this.isPlaying = false;
      this.shownMs = 0;
      this.listener.onChange();
      return false;
    }
    const holdMs = (shot?.delayMs ?? 0) + (shot?.pause?.ms ?? 0);
    if (this.shownMs < holdMs) return false;
    if (this.index + 1 === this.shots.length) {
      this.shownMs = holdMs; // waiting for frames earns no time to catch up with
      if (shot?.turn === this.stage?.turns) this.listener.onEnd();
      return false;
    }
    this.index++;
    this.shownMs -= holdMs;
    return true;
  }

  private async land(turn: number): Promise<void> {
    this.shownMs = 0;
    const known = this.shots.findIndex((shot) => shot.turn === turn);
    if (known >= 0) {
      this.index = known;
      return;
    }
    const { frames, ...stage } = await this.fetchTurn(turn);
    if (frames[0]?.turn !== Math.min(turn, stage.turns))
      throw new Error(`The server did not send turn ${turn}.`);
    this.stage = stage;
    this.shots = shotsOf(frames, this.shot?.picture);
    this.index = 0;
  }

  /** A link may name a turn past the round's end, which we do not know at first. */
  private async fetchTurn(turn: number): Promise<Range> {
    try {
      return await this.fetch({ from: turn, to: turn });
    } catch (error) {
      if (this.stage !== undefined || turn === 1) throw error;
      const { turns } = await this.fetch({ from: 1, to: 1 });
      if (turn <= turns) throw error;
      return this.fetch({ from: turns, to: turns });
    }
  }

  private async fetchAhead(): Promise<void> {
    const last = this.shots.at(-1);
    const hasEnough = this.shots.length - this.index > FETCH_WHEN_LEFT * this.speed;
    if (last === undefined || last.turn === this.stage?.turns || hasEnough || this.isFetching)
      return;
    this.isFetching = true;
    try {
      const { frames } = await this.fetch({ from: last.turn + 1, limit: FETCH_FRAMES });
      if (this.shots.at(-1) === last) {
        const dropped = Math.max(0, this.index - KEPT_FRAMES);
        this.shots = [...this.shots.slice(dropped), ...shotsOf(frames, last.picture)];
        this.index -= dropped;
      }
    } catch (error) {
      this.fail(error);
    }
    this.isFetching = false;
  }

  private fail(error: unknown): void {
    this.error = error;
    this.isPlaying = false;
    this.listener.onChange();
  }
}
