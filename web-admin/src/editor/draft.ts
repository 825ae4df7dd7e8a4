// What is being written: how it starts, what its files are called, and where it waits between visits.
// It knows nothing of the page.

const COMMENTS_AND_STRINGS = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"/g;
const NAME = String.raw`[\p{L}\p{N}_$]+`;

function packageOf(code: string): string {
  return /\bpackage\s+([^\s;]+)/.exec(code)?.[1] ?? "";
}

export type Language = "java" | "python";

/** As the server names it in an error: by its package and its public class. */
export function pathOf(text: string, language: Language = "java"): string {
  if (language === "python")
    return `${/^class\s+(\w+)\s*\(.*Bot/m.exec(text)?.[1] ?? "Unnamed"}.py`;
  const code = text.replace(COMMENTS_AND_STRINGS, " ");
  const kind = String.raw`(?:class|interface|enum|record)\s+(${NAME})`;
  const found =
    new RegExp(String.raw`^\s*public\s+(?:\w+\s+)*?${kind}`, "mu").exec(code) ??
    new RegExp(String.raw`\b${kind}`, "u").exec(code);
  const folders = packageOf(code).split(".").filter(Boolean);
  return [...folders, `${found?.[1] ?? "Unnamed"}.java`].join("/");
}

/** By custom a robot's package is its author's name, which must be made fit for Java. */
export function packageFor(account: string): string {
  const RESERVED =
    /^(\d.*|abstract|assert|boolean|break|byte|case|catch|char|class|const|continue|default|do|double|else|enum|extends|false|final|finally|float|for|goto|if|implements|import|instanceof|int|interface|java|javax|long|native|new|null|package|private|protected|public|return|robocode|short|static|strictfp|super|switch|synchronized|this|throws?|transient|true|try|void|volatile|while|_)$/;
  const name = account.replace(/\W/g, "_").slice(0, 28);
  return RESERVED.test(name) ? `by_${name}` : name;
}

export function template(account: string): string {
  return `package ${packageFor(account)};

import robocode.*;
import static robocode.util.Utils.*;

public class MyRobot extends AdvancedRobot {
    int direction = 1;

    // Each round starts here. Look around.
    public void run() {
        setAdjustGunForRobotTurn(true);
        while (true) {
            turnGunRight(360);
        }
    }

    // The radar has seen an enemy.
    public void onScannedRobot(ScannedRobotEvent e) {
        double enemy = getHeading() + e.getBearing();

        // Aim, and fire. Try a power from 0.1 to 3.
        double aim = enemy - getGunHeading();
        setTurnGunRight(normalRelativeAngleDegrees(aim));
        setFire(1.5);

        // Drive around it.
        setTurnRight(e.getBearing() + 90);
        setAhead(100 * direction);
    }

    public void onHitWall(HitWallEvent e) {
        direction = -direction;
        out.println("Hit a wall, so turning back.");
    }
}
`;
}

export const PYTHON_TEMPLATE = `from robocode_tank_royale.bot_api import Bot


class MyBot(Bot):
    way = 1

    # Each round starts here. Look around.
    def run(self):
        self.adjust_gun_for_body_turn = True
        while self.running:
            self.turn_gun_left(360)

    # The radar has seen an enemy.
    def on_scanned_bot(self, e):
        # Aim, and fire. Try a power from 0.1 to 3.
        self.set_turn_gun_left(self.gun_bearing_to(e.x, e.y))
        self.set_fire(1.5)

        # Drive around it.
        self.set_turn_left(self.bearing_to(e.x, e.y) + 90)
        self.set_forward(100 * self.way)

    def on_hit_wall(self, e):
        self.way = -self.way
        print("Hit a wall, so turning back.")


MyBot().start()
`;

/** A new class, in the package of the first file. */
export function helperFor(texts: string[]): string {
  const name = packageOf((texts[0] ?? "").replace(COMMENTS_AND_STRINGS, " "));
  return `${name && `package ${name};\n\n`}public class Helper${texts.length} {\n}\n`;
}

export interface Draft {
  texts: string[];
  opponent?: { id: number; label: string };
}

export function loadDraft(key: string): Draft | undefined {
  try {
    const draft = JSON.parse(localStorage.getItem(key) ?? "null") as Draft | null;
    return Array.isArray(draft?.texts) && draft.texts.length > 0 ? draft : undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether the browser took it. */
export function saveDraft(key: string, draft: Draft): boolean {
  try {
    localStorage.setItem(key, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}
