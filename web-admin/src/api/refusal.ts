// The server's refusals, which are told apart by their type and never by their text.
import type { Problem, ProblemType } from "./types";

type NameIn<Type> = Type extends `urn:tankard:problem:${infer Name}` ? Name : never;

export type ProblemName = NameIn<ProblemType>;

export class Refusal extends Error {
  readonly problem: Partial<Problem>;

  /** A proxy's answer is no problem document, and has no type. */
  constructor(status: number, problem: Partial<Problem> | null) {
    super(problem?.detail ?? `the server answered ${status}`);
    this.problem = problem ?? {};
  }

  is(...names: ProblemName[]): boolean {
    return names.some((name) => this.problem.type === `urn:tankard:problem:${name}`);
  }
}

export function isRefusal(error: unknown, ...names: ProblemName[]): boolean {
  return error instanceof Refusal && error.is(...names);
}

export function problemOf(error: unknown): Partial<Problem> | undefined {
  return error instanceof Refusal ? error.problem : undefined;
}

const listeners = new Set<(refusal: Refusal) => void>();

/** Returns a function that stops listening. */
export function listenForRefusals(listener: (refusal: Refusal) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function announceRefusal(refusal: Refusal): void {
  for (const listener of listeners) listener(refusal);
}
