// Choosing bots by searching for them.
import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { withQuery, type Page } from "../api/client";
import { useOne } from "../api/load";
import type { Bot } from "../api/types";
import type { Pick } from "./fields";
import { label } from "./format";
import { messageOf } from "./messages";
import { Badge } from "./parts";

const SHOWN = 8;

export function pickOf(bot: Bot): Pick {
  return { id: bot.id, label: label(bot) };
}

/** The server searches names, so what follows a space narrows the versions here. */
function useMatches(text: string, isOpen: boolean): { bots?: Bot[]; error: unknown } {
  const [name = "", version = ""] = text.trim().split(/\s+/);
  const { value, error } = useOne<Page<Bot>>(
    isOpen ? withQuery("bots", { search: name, limit: 100 }) : null,
  );
  const playable = value?.items.filter(
    (bot) =>
      bot.kind !== "named" && (bot.version.startsWith(version) || bot.name.includes(version)),
  );
  return { bots: playable?.slice(0, SHOWN), error };
}

export function BotSearch(props: {
  label: string;
  picks: Pick[];
  placeholder?: string;
  onPick: (pick: Pick) => void;
  onRemove?: (index: number) => void;
}): JSX.Element {
  const id = useId();
  const [text, setText] = useState("");
  const [isOpen, setOpen] = useState(false);
  const [active, setActive] = useState(0);
  const { bots, error } = useMatches(text, isOpen);
  const search = (wanted: string, opens: boolean): void => {
    setText(wanted);
    setOpen(opens);
    setActive(0);
  };
  const pick = (bot: Bot | undefined): void => {
    if (bot === undefined) return;
    props.onPick(pickOf(bot));
    search("", false);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const total = Math.max(1, bots?.length ?? 0);
    const actions: Record<string, (() => void) | false> = {
      ArrowDown: () => (isOpen ? setActive((active + 1) % total) : setOpen(true)),
      ArrowUp: () => setActive((active + total - 1) % total),
      Enter: isOpen && (() => pick(bots?.[active])),
      Escape: () => setOpen(false),
    };
    const action = actions[event.key];
    if (action) {
      event.preventDefault();
      action();
    }
  };
  // Or a form would be sent without the bot that was typed and never chosen.
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current?.setCustomValidity(
      text === "" ? "" : "Choose a bot from the list, or clear this.",
    );
  }, [text]);
  const hasOptions = isOpen && bots !== undefined && bots.length > 0;
  return (
    <div class="bot-search">
      <label for={id}>
        <span>{props.label}</span>
      </label>
      <div class="picks">
        {props.picks.map((each, index) => (
          <span key={index} class="pick">
            {each.label}
            {props.onRemove && (
              <button
                type="button"
                aria-label={`Remove ${each.label}`}
                onClick={() => props.onRemove?.(index)}
              >
                ×
              </button>
            )}
          </span>
        ))}
        <input
          ref={input}
          id={id}
          role="combobox"
          aria-expanded={hasOptions}
          aria-controls={hasOptions ? `${id}-list` : undefined}
          aria-activedescendant={hasOptions ? `${id}-${active}` : undefined}
          autocomplete="off"
          placeholder={props.placeholder ?? "Search by name"}
          value={text}
          onInput={(event) => search(event.currentTarget.value, true)}
          onClick={() => setOpen(true)}
          onBlur={() => setOpen(false)}
          onKeyDown={onKeyDown}
        />
      </div>
      {hasOptions && (
        <ul id={`${id}-list`} class="found" role="listbox" aria-label="Matching bots">
          {bots.map((bot, index) => (
            <li
              key={bot.id}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === active}
              onMouseDown={(event) => event.preventDefault()} // or the list would close first
              onClick={() => pick(bot)}
            >
              {label(bot)} <span class="quiet">by {bot.owner}</span>{" "}
              {bot.private && <Badge state="private" />}
            </li>
          ))}
        </ul>
      )}
      {isOpen && (error !== undefined || bots?.length === 0) && (
        <p class="found quiet" role="status">
          {error === undefined ? "No bot has such a name." : messageOf(error)}
        </p>
      )}
    </div>
  );
}
