// What the bots of a match are called, so that namesakes and versions can be told apart.
import type { JSX } from "preact";
import type { Match } from "../api/types";
import { label } from "./format";

interface Named {
  name: string;
  version: string;
}

function classOf(name: string): string {
  return name.includes("/") ? name : name.slice(name.lastIndexOf(".") + 1);
}

/** Different authors may each have a private bot of one name. Those go by `owner/name`. */
export function toldApart(match: Match): Match {
  const { entrants } = match;
  const renamed = <Row extends { name: string }>(row: Row, index: number): Row => {
    const owner = entrants[index]?.owner;
    const hasNamesake = entrants.some((other) => other.name === row.name && other.owner !== owner);
    return hasNamesake ? { ...row, name: `${owner ?? ""}/${row.name}` } : row;
  };
  return {
    ...match,
    entrants: entrants.map(renamed),
    results: match.results?.map(renamed) ?? null,
  };
}

export function titleOf({ entrants }: Match): string {
  return entrants.length > 3 ? `Melee of ${entrants.length}` : entrants.map(label).join(" v ");
}

function needsPackage({ name }: Named, bots: Named[]): boolean {
  return bots.some((other) => classOf(other.name) === classOf(name) && other.name !== name);
}

function needsVersion({ name, version }: Named, bots: Named[]): boolean {
  return bots.some((other) => other.name === name && other.version !== version);
}

/** As little of a bot's label as tells it from the others. */
export function shortName(bot: Named, bots: Named[]): string {
  return label({
    name: needsPackage(bot, bots) ? bot.name : classOf(bot.name),
    version: needsVersion(bot, bots) ? bot.version : "",
  });
}

/** A phone has room only for the short names. */
export function versus(bots: Named[]): JSX.Element[] {
  return bots.map((bot, index) => (
    <span key={index}>
      {index > 0 && " v "}
      <span class={needsPackage(bot, bots) ? "" : "minor"}>
        {bot.name.slice(0, -classOf(bot.name).length)}
      </span>
      {classOf(bot.name)}
      <span class={needsVersion(bot, bots) ? "" : "minor"}>
        {bot.version !== "" && ` ${bot.version}`}
      </span>
    </span>
  ));
}

export function shortTitleOf(match: Match): JSX.Element[] | string {
  return match.entrants.length > 3 ? titleOf(match) : versus(match.entrants);
}
