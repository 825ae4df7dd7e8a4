// What a bot has saved from match to match, for its owner to download or clear.
import type { JSX } from "preact";
import { API } from "../api/client";
import { useAll } from "../api/load";
import type { Memory } from "../api/types";
import { Action } from "./Action";
import { count, time } from "./format";
import { Card } from "./parts";

export function Memories({ botId }: { botId: number }): JSX.Element | null {
  const path = `bots/${botId}/memories`;
  const memories = useAll<Memory>(path).value ?? [];
  if (memories.length === 0) return null;
  return (
    <Card title="Saved data">
      <ul class="records">
        {memories.map(({ id, ladder, batch_id, size, saved_at }) => (
          <li key={id}>
            <div>
              {ladder === null ? (
                <a href={`/batches/${batch_id ?? ""}`}>In batch {batch_id}</a>
              ) : (
                <a href={`/ladders/${ladder}`}>On {ladder}</a>
              )}
              <p class="quiet">
                {count(size, "byte")} zipped · saved {time(saved_at)}
              </p>
            </div>
            <div class="actions">
              <a class="button" href={`${API}/${path}/${id}`}>
                Download
              </a>
              <Action
                method="DELETE"
                path={`${path}/${id}`}
                confirm="Clear what it has saved there, for good?"
              >
                Clear
              </Action>
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}
