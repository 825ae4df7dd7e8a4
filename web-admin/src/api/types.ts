// The parts of schema/openapi.yaml that these pages read.

export interface Page<Item> {
  items: Item[];
  next: string | null;
}
export interface Named {
  name: string;
  version: string;
}
export interface Identity extends Named {
  bot_id: number;
}

export interface Settings {
  /** Null in a tournament that leaves them to its entries, until those are pinned. */
  rules: string | null;
  rounds: number;
  width: number;
  height: number;
}

export interface Trial {
  match_id: number;
  state: string;
  outcome: string | null;
  turns: number;
  skipped_turns: number;
  threw: boolean;
  stack_trace?: string | null;
  notes?: string | null;
}

export interface Bot extends Named {
  id: number;
  kind: string;
  team: boolean;
  author: string;
  description: string;
  webpage: string;
  code_size: number | null;
  weight_class: string | null;
  sha256: string | null;
  online: boolean | null;
  owner: string;
  private: boolean;
  public_file: boolean;
  public_logs: boolean;
  trial: Trial | null;
  created_at: string;
}

export interface Result extends Identity {
  rank: number;
  score: number;
  survival: number;
  last_survivor_bonus: number;
  bullet_damage: number;
  bullet_bonus: number;
  ram_damage: number;
  ram_bonus: number;
  firsts: number;
  skipped_turns: number;
  outcome: string;
}

export interface Match extends Settings {
  id: number;
  state: string;
  attempt: number;
  rounds_played: number;
  debug: boolean;
  pruned: boolean;
  pinned: boolean;
  void: boolean;
  purpose: string;
  owner: string | null;
  ladder: string | null;
  tournament: string | null;
  entrants: (Identity & { seats: number[] })[];
  results: Result[] | null;
  error: string | null;
  created_at: string;
}

export interface TankState {
  seat: number;
  alive: boolean;
  x: number;
  y: number;
  direction: number;
  gun_direction: number;
  radar_direction: number;
  speed: number;
  energy: number;
  gun_heat: number;
}

export interface LogEntry {
  turn: number;
  seat: number;
  source: string;
  text: string;
}
export interface Cue {
  kind: string;
  from: number;
  to: number;
  ms: number | null;
  caption: string;
}
export interface OwnCue extends Cue {
  id: number;
  round: number;
}

export interface Timeline {
  turns: number;
  seats: { name: string; entrant: number; color: string }[];
  energy: number[][];
  energy_step: number;
  marks: { turn: number; type: string; seat: number }[];
  cues: Cue[];
}

export interface Ladder extends Settings {
  slug: string;
  title: string;
  description: string;
  parent: string | null;
  state: string;
  bots: number;
  entrants: number;
  code_size_limit: number | null;
  target_battles: number;
  paused: boolean;
  open: boolean;
  shares_files: boolean;
  min_client: string;
}

export interface Measures {
  aps: number | null;
  aps_ci: number | null;
  pwin: number | null;
  anpp: number | null;
  vote: number | null;
  survival: number | null;
  pairings: number;
  battles: number;
}

export interface Standing extends Identity, Measures {
  rank: number;
}

/** A bot in a ladder or a tournament. */
export interface Entered extends Identity {
  owner: string;
  on_trial: boolean;
  notice?: string;
}

export interface Entry extends Entered {
  state: string;
  standing: Measures & { rank: number | null };
}

export interface Pairing extends Identity {
  rank: number;
  aps: number;
  aps_ci: number | null;
  npp: number | null;
  survival: number;
  knnpbi: number | null;
  battles: number;
}

export interface HistoryPoint extends Identity {
  time: string;
  rank: number;
  aps: number;
}

export interface LadderResult extends Identity {
  id: number;
  rival_name: string;
  rival_version: string;
  score: number;
  rival_score: number;
  share: number;
  void: boolean;
  match_id: number | null;
  uploader: string | null;
  client: string | null;
  recorded_at: string;
}

export interface Interval {
  difference: number | null;
  low: number | null;
  high: number | null;
  verdict: string | null;
}

export interface CommonOpponents extends Interval {
  bot: Identity;
  rival: Identity;
  opponents: (Identity & { aps: number; rival_aps: number; difference: number })[];
}

export interface Tournament extends Settings {
  slug: string;
  title: string;
  description: string;
  format: string;
  state: string;
  bots: number;
  winner: Identity | null;
  open: boolean;
  deadline: string | null;
}

export interface Bout {
  bout: number;
  stage: string;
  round: number;
  state: string;
  winner_id: number | null;
  walkover: boolean;
  match_ids: number[];
  sides: {
    bot: (Identity & { seed: number }) | null;
    winner_of: number | null;
    loser_of: number | null;
    wins: number;
  }[];
}

export interface Placing extends Identity {
  place: number | null;
  seed: number;
  wins: number;
  draws: number;
  losses: number;
  points: number;
  share: number | null;
}

export interface Batch extends Settings {
  id: number;
  title: string;
  comparison: boolean;
  state: string;
  created_at: string;
  matches: { total: number; finished: number; failed: number };
}

export interface BatchSummary extends Identity {
  aps: number;
  aps_ci: number | null;
  survival: number;
  battles: number;
  opponents?: BatchSummary[];
}

export interface Comparison extends Interval {
  state: string;
  candidate: Identity;
  baseline: Identity;
  pairs: number;
  confidence: number;
  movers: (Identity & { aps: number; baseline_aps: number; difference: number; pairs: number })[];
}

export interface Account {
  id: number;
  name: string;
  role: string;
  disabled: boolean;
  has_password: boolean;
  quota_bots: number | null;
  quota_storage_mb: number | null;
  quota_matches: number | null;
  used_bots: number;
  used_storage_bytes: number;
  used_matches: number;
}

export interface Session {
  account: Account | null;
  registration: string;
  members_only: boolean;
}

/** What the event stream tells of a change. */
export interface News {
  type: string;
  match_id?: number;
  batch_id?: number | null;
  ladder?: string | null;
  tournament?: string | null;
}
