"""Markdown tables. A row's `runs` has, for each side, one measured batch for each repeat."""


def count(batch):
    return len(batch["matches"])


def summed(field):
    return lambda batch: sum(match[field] for match in batch["matches"])


def cpu_of(part):
    return lambda batch: batch["cpu_s"][part]


def wall(batch):
    return batch["wall_s"]


turns, cpu = summed("turns"), cpu_of("total")


class Figure:
    """A value over all repeats, and the value in each."""

    def __init__(self, overall, repeats):
        self.overall, self.repeats = overall, repeats

    @classmethod
    def of(cls, batches, above, below, scale=1):
        overall = scale * sum(map(above, batches)) / sum(map(below, batches))
        return cls(overall, [scale * above(each) / below(each) for each in batches])

    def __truediv__(self, other):
        pairs = zip(self.repeats, other.repeats, strict=False)  # a peer may have dropped out
        return Figure(self.overall / other.overall, [ours / theirs for ours, theirs in pairs])

    def __format__(self, style):
        low, high = (format(pick(self.repeats), style) for pick in (min, max))
        return format(self.overall, style) + (f" ({low} to {high})" if low != high else "")


def table(heads, lines):
    rule = "|---|" + "--:|" * (len(heads) - 1)
    head, *rest = ("| " + " | ".join(line) + " |" for line in [heads, *lines])
    print(head, rule, *rest, "", sep="\n", flush=True)


def side_line(name, batches):
    told = batches[0]["matches"][0]["skipped"] is not None
    return [
        name,
        f"{len(batches)} of {count(batches[0])}",
        f"{Figure.of(batches, count, wall, 3600):,.0f}",
        f"{Figure.of(batches, cpu, count):.2f}",
        f"{Figure.of(batches, cpu, turns, 1e6):,.0f}",
        f"{Figure.of(batches, turns, count):,.0f}",
        f"{Figure.of(batches, summed('skipped'), count):.1f}" if told else "not told",
    ]


def print_notes(name, batches):
    notes = []
    if parts := [part for part in batches[0]["cpu_s"] if part != "total"]:
        shares = (f"{part} {Figure.of(batches, cpu_of(part), count).overall:.2f}" for part in parts)
        notes.append(f"CPU seconds a match: {', '.join(shares)}")
    if forfeits := sum(map(summed("forfeits"), batches)):
        notes.append(f"{forfeits} forfeits")
    other = Figure.of(batches, lambda batch: batch["other_cpu_s"], cpu).overall
    if abs(other) > 0.05:
        notes.append(f"the rest of the machine used {other:.0%} as much CPU meanwhile")
    if notes:
        print(f"- {name}: {'; '.join(notes)}.")


def print_sides(runs):
    heads = ["Matches an hour", "CPU s a match", "CPU µs a turn", "Turns", "Skipped turns"]
    table(["Side", "Batches", *heads], [side_line(*each) for each in runs.items()])
    for each in runs.items():
        print_notes(*each)
    print()


def verdict(label, figure, least=None, most=None):
    met = figure.overall >= least if most is None else figure.overall <= most
    target = f"at least {least}" if most is None else f"at most {most}"
    return [label, f"{figure:.2f}", target, "met" if met else "**short**"]


def best_ways(row, firsts):
    """The names of the peers' first batches that are the best in some figure with a target."""
    merits = [
        (row.least_rate, lambda name: -wall(firsts[name])),
        (row.most_cpu, lambda name: -cpu(firsts[name])),
        (row.least_turns_per_cpu, lambda name: turns(firsts[name]) / cpu(firsts[name])),
    ]
    return {max(firsts, key=merit, default=None) for target, merit in merits if target}


def verdicts_of(row, ours, peers):
    """One Tankard's ratios, each to whichever way of running the peer is best for that figure."""

    def ratio(above, below, best):
        figures = [Figure.of(batches, above, below) for batches in peers]
        return Figure.of(ours, above, below) / best(figures, key=lambda each: each.overall)

    if peers and row.least_rate:
        label = "Matches an hour" if row.matches_per_core else "Speed of a lone match"
        yield verdict(f"{label}, to classic", ratio(count, wall, max), least=row.least_rate)
    if peers and row.most_cpu:
        yield verdict("CPU a match, to classic", ratio(cpu, count, min), most=row.most_cpu)
    if peers and row.least_turns_per_cpu:
        figure = ratio(turns, cpu, max)
        yield verdict("Turns a CPU second, to official", figure, least=row.least_turns_per_cpu)
    if row.most_bytes:
        figure = Figure.of(ours, summed("recording_bytes"), turns)
        yield verdict("Recorded bytes a turn", figure, most=row.most_bytes)


def mean_of(batches, field):
    return Figure.of(batches, lambda batch: batch[field], count)


def print_lengths(runs):
    """Here `runs` is keyed by a description of the side and the length."""
    columns = {"wall_s": ".2f", "server_mb": ".1f", "host_mb": ".1f"}
    lines = [
        [name, *(format(mean_of(batches, field), style) for field, style in columns.items())]
        for name, batches in runs.items()
    ]
    table(["Side", "Seconds", "Server's peak, MB", "Largest host's peak, MB"], lines)


def length_verdicts(short, long):
    def growth(field):
        return mean_of(long, field) / mean_of(short, field)

    yield verdict("A light host's resident MB", mean_of(short, "host_mb"), most=80)
    yield verdict("Time, to the short match", growth("wall_s"), most=10)
    yield verdict("Server's memory, to the short match", growth("server_mb"), most=1.1)


def print_verdicts(lines):
    if lines:
        table(["Row", "Side", "Figure", "Measured", "Target", ""], lines)
