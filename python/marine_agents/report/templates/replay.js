
// The replay's controls. Users' text reaches the page through textContent alone.

const PLAY_SECONDS = 15;

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const slider = byId("time");
const panels = [...byId("grid").children];
const chart = document.querySelector("#chart img");
const rows = document.querySelector("#encounters tbody");
let voyage, map, nextFrame;

function clock(seconds) {
  const whole = Math.round(seconds);
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60].slice(whole < 3600 ? 1 : 0);
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

function load(time) {
  const index = byId("episode").selectedIndex;
  const scene = data.cases[index];
  voyage = scene.voyages[byId("pilot").selectedIndex];
  map = new ReplayMap(byId("map"), data.hull, scene, voyage);
  panels.forEach((panel, number) => panel.setAttribute("aria-current", number === index));
  byId("result").textContent = voyage.result;
  byId("result").className = voyage.failed ? "breach" : "";
  byId("safe-distance").textContent = scene.safeDistance;
  byId("chart").hidden = !voyage.chart;
  byId("no-chart").hidden = Boolean(voyage.chart) || !voyage.hadChart;
  if (voyage.chart) chart.src = voyage.chart.strip;
  listEncounters(scene);
  slider.max = voyage.duration;
  seek(time);
}

function listEncounters(scene) {
  rows.replaceChildren();
  byId("timeline").replaceChildren();
  byId("encounters").hidden = voyage.encounters.length === 0;
  byId("no-encounters").hidden = voyage.encounters.length > 0;
  for (const { ship, type, compliant, entry, closest, end, cells } of voyage.encounters) {
    const row = rows.insertRow();
    const name = scene.shipNames[ship] ?? `${ship}`;
    for (const text of [name === `${ship}` ? name : `${ship}: ${name}`, ...cells]) row.insertCell().textContent = text;
    const bar = byId("timeline").appendChild(document.createElement("button"));
    bar.className = row.cells[2].className = compliant ? "lawful" : "breach";
    bar.title = `${ship} ${type}: go to the closest approach`;
    bar.style.marginLeft = `${(100 * entry) / voyage.duration}%`;
    bar.style.width = `${(100 * (end - entry)) / voyage.duration}%`;
    bar.appendChild(document.createElement("i")).style.left = `${(100 * (closest - entry)) / (end - entry)}%`;
    row.onclick = bar.onclick = () => {
      pause();
      seek(closest);
    };
  }
}

function seek(time) {
  slider.value = time;
  draw();
}

function draw() {
  const time = slider.valueAsNumber;
  map.draw(time, byId("zoom").valueAsNumber);
  byId("clock").textContent = `${clock(time)} / ${clock(voyage.duration)}`;
  voyage.encounters.forEach(({ entry, end }, index) => {
    rows.rows[index].classList.toggle("running", entry <= time && time <= end);
  });
  if (voyage.chart) {
    const { times } = voyage.chart;
    const frame = times.findLastIndex((each) => each <= time + 0.001);
    chart.style.objectPosition = `0 ${(100 * frame) / Math.max(1, times.length - 1)}%`;
  }
}

function play() {
  let time = slider.valueAsNumber >= voyage.duration ? 0 : slider.valueAsNumber;
  let last;
  const advance = (now) => {
    time += (((now - (last ?? now)) / 1000) * byId("speed").value * voyage.duration) / PLAY_SECONDS;
    last = now;
    seek(time);
    if (time < voyage.duration) nextFrame = requestAnimationFrame(advance);
    else pause();
  };
  nextFrame = requestAnimationFrame(advance);
  byId("play").textContent = "Pause";
}

function pause() {
  cancelAnimationFrame(nextFrame);
  nextFrame = undefined;
  byId("play").textContent = "Play";
}

function openEpisode(index) {
  pause();
  byId("episode").selectedIndex = index;
  load(0);
}

byId("play").onclick = () => (nextFrame === undefined ? play() : pause());
byId("zoom").oninput = draw;
byId("episode").onchange = () => openEpisode(byId("episode").selectedIndex);
byId("pilot").onchange = () => {
  pause();
  load(slider.valueAsNumber);
};
slider.oninput = () => {
  pause();
  draw();
};
panels.forEach((panel, index) => {
  panel.onclick = () => {
    openEpisode(index);
    byId("replay").scrollIntoView();
    play();
  };
});
openEpisode(0);
