"use strict";

// Draws one voyage at any time. A fix is [seconds, x, y, heading]; x and y are in safe distances.

const MAP_SIDE = 600;
const CLOSEST_SPAN = 6;

function shape(parent, tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

// The fixes up to a time, ending with where the ship is then.
function fixesUntil(fixes, time) {
  const next = fixes.findIndex((fix) => fix[0] > time);
  if (next < 0) return fixes;
  if (next === 0) return [];
  const [from, to] = [fixes[next - 1], fixes[next]];
  const share = (time - from[0]) / (to[0] - from[0]);
  return [...fixes.slice(0, next), from.map((value, index) => value + share * (to[index] - value))];
}

class ReplayMap {
  constructor(svg, hull, scene, voyage) {
    Object.assign(this, { scene, voyage });
    svg.replaceChildren();
    this.sea = shape(svg, "g");
    for (const patch of scene.land) {
      shape(this.sea, "polygon", { class: patch.isLand ? "land" : "water", points: patch.outline.join(" ") });
    }
    shape(this.sea, "polyline", { class: "route", points: scene.route.join(" ") });
    this.goal = shape(svg, "text", { class: "goal" });
    this.goal.textContent = scene.route.length ? "★" : "";
    this.ships = [];
    for (const owner of [...scene.voyages.filter((other) => other !== voyage), voyage]) {
      const tracks = owner.tracks.filter((track) => owner === voyage || track.ship === 0);
      for (const track of tracks.reverse()) this.ships.push(this.addShip(svg, hull, track, owner));
    }
    this.scaleBar = shape(svg, "polyline");
    this.scaleText = shape(svg, "text", { y: 278 });
  }

  addShip(svg, hull, track, owner) {
    const own = track.ship === 0;
    const rival = owner !== this.voyage;
    const role = rival ? "rival" : own ? "own" : "target";
    const wake = shape(this.sea, "polyline", { class: `wake ${role}` });
    const body = shape(svg, "g", { class: `ship ${role}`, "data-ship": track.ship });
    shape(body, "title").textContent = this.scene.shipNames[track.ship];
    if (own) wake.style.color = body.style.color = owner.colour;
    return {
      track,
      wake,
      body,
      own,
      ring: role === "own" ? shape(body, "circle", { class: "ring" }) : null,
      outline: shape(body, "polygon", { points: hull.map((point) => point.map((value) => value * 20)).join(" ") }),
      label: shape(body, "text"),
    };
  }

  // At zoom 0 the whole scene is in view. Closer in, the view follows own ship and stays inside the scene.
  draw(time, zoom) {
    const span = this.scene.span * Math.min(1, CLOSEST_SPAN / this.scene.span) ** zoom;
    const scale = MAP_SIDE / span;
    const slack = (this.scene.span - span) / 2;
    const ownFixes = this.voyage.tracks.filter((track) => track.ship === 0).flatMap((track) => track.fixes);
    const own = fixesUntil(ownFixes, time).at(-1) ?? ownFixes[0];
    const centre = [own[1], own[2]].map((value) => Math.max(-slack, Math.min(slack, value)));
    const place = (x, y) => `translate(${(x - centre[0]) * scale} ${(y - centre[1]) * scale})`;
    this.sea.setAttribute("transform", `${place(0, 0)} scale(${scale})`);
    if (this.scene.route.length) this.goal.setAttribute("transform", place(...this.scene.route.at(-1)));
    for (const ship of this.ships) this.drawShip(ship, time, place, scale);
    this.drawScale(span, scale);
  }

  drawShip({ track, wake, body, own, ring, outline, label }, time, place, scale) {
    const fixes = fixesUntil(track.fixes, time);
    wake.setAttribute("points", fixes.map((fix) => fix.slice(1, 3)).join(" "));
    const present = fixes.length > 0 && (own || time <= track.fixes.at(-1)[0] + 0.001);
    body.style.display = present ? "" : "none";
    if (!present) return;
    const [, x, y, heading] = fixes.at(-1);
    body.setAttribute("transform", place(x, y));
    outline.setAttribute("transform", `rotate(${heading})`);
    ring?.setAttribute("r", scale);
    if (own) return;
    const encounter = this.voyage.encounters.findLast((each) => each.ship === track.ship && each.entry <= time);
    label.textContent = encounter ? `${track.ship} ${encounter.type}` : track.ship;
    // Astern, since that is where converging ships have room.
    const course = (heading * Math.PI) / 180;
    label.setAttribute("x", -Math.sin(course) * (encounter ? 42 : 18));
    label.setAttribute("y", Math.cos(course) * 19 + 4);
    for (const element of [wake, body]) {
      element.classList.toggle("met", Boolean(encounter));
      element.classList.toggle("breach", encounter?.compliant === false);
    }
  }

  drawScale(span, scale) {
    const { symbol, size } = this.scene.unit;
    const most = span / size / 4;
    const power = 10 ** Math.floor(Math.log10(most));
    const length = [5, 2, 1].map((factor) => factor * power).find((value) => value <= most) ?? power;
    const end = -284 + length * size * scale;
    this.scaleBar.setAttribute("points", `-284,280 -284,285 ${end},285 ${end},280`);
    this.scaleText.setAttribute("x", (end - 284) / 2);
    this.scaleText.textContent = `${Number(length.toPrecision(1))} ${symbol}`;
  }
}
