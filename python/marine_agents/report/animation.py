"""An animated GIF of one episode, with the UAV's chart beside it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from PIL import Image

from marine_agents.errors import InputError
from marine_agents.evaluation import Encounter, Episode, Evaluation
from marine_agents.files import replacing
from marine_agents.report import wording
from marine_agents.report.outputs import check_suffixes
from marine_agents.report.palette import NIGHT
from marine_agents.report.scene import Scene
from marine_agents.report.sea_map import SeaMap
from marine_agents.report.sketch import Label, Shape, Sketch, circle, cross, rectangle
from marine_agents.report.sketch_figure import SketchArtist
from marine_agents.report.tracks import pose_at

MAX_FRAMES = 150
_FRAME_MS = 80
_LAST_FRAME_MS = 2_000
_WIDTH, _HEIGHT = 800, 480  # one point is one pixel
_SIDEBAR = _HEIGHT + 28
_CHART_TOP, _CHART_SIDE = 84, 264
_ROW = 19
_DETOUR_RATIO = 1.1
_COLOURS, _EXACT_COLOURS = 255, 48  # a 256th is left for transparency
_BACKGROUND = "#0a2236"
_OWN = "#4fc3ff"


def write_replay(evaluations: Sequence[Evaluation], path: Path, episode: str | None = None) -> None:
    """Shows the first pilot: in the named episode, or else in a lawful arrival with the most varied encounters."""
    check_suffixes(replay=path)
    film = _Film(Scene(evaluations[:1], _choose(evaluations[0].episodes, episode)))
    frames = list(film.frames())
    # One palette without dithering keeps still pixels still, so that a frame stores only what moved.
    palette = _palette(frames[:: -max(1, len(frames) // 6)])
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [_FRAME_MS] * len(rest) + [_LAST_FRAME_MS]
    with replacing(path) as partial:
        first.save(partial, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def _palette(frames: Sequence[Image.Image]) -> Image.Image:
    """The commonest colours exactly, so that flat areas keep theirs, and an even cover of the others."""
    pixels = Image.fromarray(np.vstack([np.asarray(frame) for frame in frames]))
    counted = sorted(pixels.getcolors(pixels.width * pixels.height) or [], reverse=True)
    colours = np.array([[colour for _, colour in counted]], dtype=np.uint8)
    cover = Image.fromarray(colours).quantize(_COLOURS - _EXACT_COLOURS, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([*colours[0, :_EXACT_COLOURS].ravel().tolist(), *cover])
    return palette


def _choose(episodes: Sequence[Episode], name: str | None) -> int:
    if name is None:
        return max(range(len(episodes)), key=lambda index: _interest(episodes[index]))
    names = [episode.name for episode in episodes]
    if name not in names:
        raise InputError(f"No episode is named '{name}'. The names begin: {', '.join(names[:5])}.")
    return names.index(name)


def _interest(episode: Episode) -> tuple[bool, bool, bool, int, int]:
    lawful = [encounter.type for encounter in episode.encounters if encounter.compliant]
    direct = (episode.path_ratio or 1.0) < _DETOUR_RATIO
    spotless = len(lawful) == len(episode.encounters) > 0
    return not wording.failed(episode), spotless, direct, len(set(lawful)), len(lawful)


class _Film:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._voyage = scene.voyages[0]
        self._episode = self._voyage.episode
        self._sea = SeaMap(scene, 0, 0, _HEIGHT, NIGHT)
        self._charts = self._episode.chart_frames() if self._episode.chart_frames else None
        self._list_top = _CHART_TOP + (0 if self._charts is None else _CHART_SIDE + 26)

    def frames(self) -> Iterator[Image.Image]:
        renderer = RendererAgg(_WIDTH, _HEIGHT, 72)
        SketchArtist(self._backdrop()).draw(renderer)
        backdrop = np.array(renderer.buffer_rgba())
        times_s = self._episode.time_s - self._episode.time_s[0]
        count = min(len(times_s), MAX_FRAMES) if self._charts is not None else MAX_FRAMES
        for time_s in np.linspace(0, times_s[-1], count):
            np.asarray(renderer.buffer_rgba())[:] = backdrop
            SketchArtist(self._moment(time_s)).draw(renderer)
            frame = Image.fromarray(np.asarray(renderer.buffer_rgba())).convert("RGB")
            if self._charts is not None:
                chart = Image.fromarray(self._charts[np.abs(times_s - time_s).argmin()])
                frame.paste(chart.resize((_CHART_SIDE, _CHART_SIDE), Image.Resampling.NEAREST), (_SIDEBAR, _CHART_TOP))
            yield frame

    def _backdrop(self) -> Sketch:
        sketch, sea = Sketch(_WIDTH, _HEIGHT), self._sea
        sea.draw_sea(sketch, goal_radius=10)
        sketch.shapes.append(Shape(rectangle(_HEIGHT, 0, _WIDTH - _HEIGHT, _HEIGHT), fill=_BACKGROUND, closed=True))
        bar = sea.grid_step * sea.unit.size * sea.scale
        bottom = _HEIGHT - 14
        bracket = np.array([(14, bottom - 4), (14, bottom), (14 + bar, bottom), (14 + bar, bottom - 4)])
        sketch.shapes.append(Shape(bracket, NIGHT.faint, width=1.2))
        sketch.labels += [
            Label(14 + bar / 2, bottom - 6, f"{sea.grid_step:g} {sea.unit.symbol}", 11, NIGHT.faint, "middle"),
            Label(_SIDEBAR, 32, wording.shorten(self._scene.name, 19), 16, NIGHT.ink, bold=True),
            Label(_SIDEBAR, 51, wording.shorten(self._voyage.pilot, 24), 12, _OWN),
        ]
        if self._charts is not None:
            border = rectangle(_SIDEBAR - 1, _CHART_TOP - 1, _CHART_SIDE + 2, _CHART_SIDE + 2)
            sketch.shapes.append(Shape(border, fill=NIGHT.faint, closed=True))
            sketch.labels.append(Label(_SIDEBAR, _CHART_TOP - 8, "The UAV's chart, course up", 11, NIGHT.faint))
        return sketch

    def _moment(self, time_s: float) -> Sketch:
        sketch = Sketch(_WIDTH, _HEIGHT)
        begun = [each for each in self._episode.encounters if self._voyage.since_start(each.entry_time_s) <= time_s]
        begun.sort(key=lambda each: each.entry_time_s)
        self._draw_ships(sketch, time_s, {each.ship: each for each in begun if not self._is_over(each, time_s)})
        self._list_encounters(sketch, time_s, begun)
        right = _SIDEBAR + _CHART_SIDE
        sketch.labels.append(Label(right, 32, wording.clock(time_s), 14, NIGHT.ink, "end"))
        if time_s >= self._scene.duration_s and self._episode.outcome:
            colour = NIGHT.bad if wording.failed(self._episode) else NIGHT.good
            sketch.labels.append(Label(right, 51, self._episode.outcome.replace("_", " "), 12, colour, "end", True))
            if self._episode.hit_something:
                sketch.shapes += cross(self._sea.place(self._episode.ships[-1, 0]), 8, NIGHT.bad)
        return sketch

    def _is_over(self, encounter: Encounter, time_s: float) -> bool:
        return time_s >= min(self._voyage.since_start(encounter.end_time_s), self._scene.duration_s)

    def _draw_ships(self, sketch: Sketch, time_s: float, running: dict[int, Encounter]) -> None:
        sea = self._sea
        for track in reversed(self._voyage.tracks):
            if not track.holds(time_s):
                continue
            pose = track.at(time_s)
            if track.ship == 0:
                sketch.shapes += sea.line(track.between(track.time_s[0], time_s), _OWN, 2.2)
                sketch.shapes += sea.safe_ring(pose, _OWN, 1) + sea.ship(pose, 20, NIGHT.ink, _OWN)
                continue
            colour = NIGHT.target if track.ship in running else NIGHT.traffic
            wake = track.between(max(track.time_s[0], time_s - self._scene.duration_s / 6), time_s)
            sketch.shapes += sea.line(wake, colour, 1.4, opacity=0.4) + sea.ship(pose, 16, colour, NIGHT.water)
            own = pose_at(self._voyage.tracks, 0, time_s)
            if track.ship in running and own is not None and sea.shows(point := sea.place(pose), inset=6):
                sketch.shapes += sea.line(np.array([own, pose]), colour, 0.8, dashes=(2, 4), opacity=0.5)
                away = (point - sea.place(own)) / max(1.0, float(np.linalg.norm(point - sea.place(own))))
                x, y = np.clip(point + away * (38, 19) + (0, 4), (32, 14), (_HEIGHT - 32, _HEIGHT - 4))
                for other in sorted(sketch.labels, key=lambda label: label.y):
                    if abs(other.x - x) < 60 and abs(other.y - y) < 12:
                        y = other.y + 12
                sketch.labels.append(Label(x, y, f"{track.ship} {running[track.ship].type}", 11, colour, "middle"))

    def _list_encounters(self, sketch: Sketch, time_s: float, begun: list[Encounter]) -> None:
        room = (_HEIGHT - self._list_top) // _ROW
        kept = sorted(begun, key=lambda each: each.end_time_s)[-room:]
        for row, encounter in enumerate(each for each in begun if each in kept):
            y = self._list_top + row * _ROW
            colour, state = NIGHT.target, ""
            if self._is_over(encounter, time_s):
                colour, state = (NIGHT.good, "compliant") if encounter.compliant else (NIGHT.bad, "breach")
            sketch.shapes.append(Shape(circle((_SIDEBAR + 4, y - 4), 3.5), fill=colour, closed=True))
            text = f"{encounter.ship}  {wording.TYPE_NAMES[encounter.type]}"
            sketch.labels.append(Label(_SIDEBAR + 15, y, text, 12, NIGHT.ink))
            sketch.labels.append(Label(_SIDEBAR + _CHART_SIDE, y, state, 12, colour, "end"))
