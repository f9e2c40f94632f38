"""Models the scenes' vessels, drone and rock, and writes them as Unity mesh assets.

Axes are Unity's: x to starboard, y up, z forward. A mesh has one part for each material of its renderer, and a part
is a list of solids.
"""

import itertools
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

MESHES = Path(__file__).resolve().parents[1] / "Assets" / "MarineAgents" / "Meshes"

Points = NDArray[np.float64]
Triple = tuple[float, float, float]
Part = list[list[Points]]  # solids, each a stack of rings with equally many points


def box(centre: Triple, size: Triple, taper: float = 1, yaw_deg: float = 0) -> list[Points]:
    corners = np.array([(-1, 0, -1), (1, 0, -1), (1, 0, 1), (-1, 0, 1)]) * size / 2
    cos, sin = np.cos(np.radians(yaw_deg)), np.sin(np.radians(yaw_deg))
    corners = corners @ np.array([(cos, 0, -sin), (0, 1, 0), (sin, 0, cos)])
    half_height = np.array([0, size[1] / 2, 0])
    return [centre + corners - half_height, centre + corners * taper + half_height]


def lathe(centre: Triple, profile: list[tuple[float, float]], axis: int = 1, sides: int = 10) -> list[Points]:
    """Turns a profile of (distance along the axis, radius) about that axis."""
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    return [centre + np.insert(circle * radius, axis, along, axis=1) for along, radius in profile]


def hull(length: float, beam: float, freeboard: float, x: float = 0) -> list[Points]:
    starboard = np.array([(0.4, -0.5), (0.5, -0.3), (0.5, 0.15), (0.32, 0.36)])
    outline = np.vstack([starboard, [(0, 0.5)], starboard[::-1] * (-1, 1)]) * (beam, length)
    keel, deck = np.insert(outline * (0.7, 0.9), 1, -0.1, axis=1), np.insert(outline, 1, freeboard, axis=1)
    return [ring + np.array([x, 0, 0]) for ring in (keel, deck)]


def crag(x: float, z: float, radius: float, height: float, seed: int) -> list[Points]:
    rng = np.random.default_rng(seed)
    outline = lathe((0, 0, 0), [(0, radius)], sides=7)[0] * rng.uniform(0.85, 1, (7, 1))
    levels = [(-0.1, 1), (0.55, 0.72), (1, 0.2)]
    rings = [outline * width + np.array([x, level * height, z]) for level, width in levels]
    return [rings[0], *(ring + rng.uniform(-0.07, 0.07, ring.shape) * radius for ring in rings[1:])]


def usv() -> list[Part]:
    floats = [hull(2.2, 0.34, 0.2, x) for x in (-0.38, 0.38)]
    cabin = [box((0, 0.24, -0.1), (0.9, 0.08, 1.3)), box((0, 0.4, 0), (0.56, 0.24, 0.7), taper=0.75)]
    mast = [lathe((0, 0.28, -0.55), [(0, 0.035), (0.55, 0.03)]), lathe((0, 0.83, -0.55), [(0, 0.15), (0.08, 0.12)])]
    return [floats, cabin, [*mast, box((0, 0.43, 0.28), (0.4, 0.1, 0.12))]]


def obship() -> list[Part]:
    bridge = [box((0, 0.47, -0.85), (0.56, 0.42, 0.36)), box((0, 0.72, -0.8), (0.76, 0.1, 0.24))]
    cargo = [box((0, 0.38, z), (0.54, 0.24, 0.36)) for z in (-0.38, 0.04, 0.46)]
    return [[hull(2.6, 0.72, 0.26)], bridge, [*cargo, lathe((0, 0.26, -1.14), [(0, 0.1), (0.62, 0.08)])]]


def uav() -> list[Part]:
    tips = list(itertools.product((-0.5, 0.5), repeat=2))
    arms = [box((0, 0, 0), (0.08, 0.05, 1.42), yaw_deg=yaw) for yaw in (-45, 45)]
    motors = [lathe((x, 0, z), [(-0.04, 0.06), (0.12, 0.06)]) for x, z in tips]
    rotors = [lathe((x, 0.12, z), [(0, 0.3), (0.015, 0.3)], sides=14) for x, z in tips]
    lens = lathe((0, -0.1, 0.1), [(-0.14, 0.07), (0, 0.1)])
    return [[box((0, 0.02, 0), (0.36, 0.22, 0.5), taper=0.7), *rotors], [*arms, *motors, lens]]


def reef() -> list[Part]:
    """Of radius 1, so that its scale is its radius."""
    return [[crag(0, 0, 1, 0.4, 1), crag(-0.25, 0.1, 0.6, 0.95, 2), crag(0.42, -0.25, 0.42, 0.65, 3)]]


def buoy() -> list[Part]:
    tower = lathe((0, 0, 0), [(-0.1, 0.6), (0.3, 0.6), (0.4, 0.32), (1.7, 0.08)])
    return [[tower], [lathe((0, 1.7, 0), [(0, 0.05), (0.25, 0.28), (0.5, 0.05)])]]


def auv() -> list[Part]:
    """A torpedo 1.6 m long."""
    body = lathe((0, 0, 0), [(-0.75, 0.03), (-0.45, 0.095), (0.6, 0.095), (0.73, 0.07), (0.8, 0.015)], axis=2, sides=12)
    fins = [box((0, 0, -0.62), (0.36, 0.012, 0.13)), box((0, 0, -0.62), (0.012, 0.36, 0.13))]
    propeller = lathe((0, 0, -0.8), [(0, 0.08), (0.05, 0.08)], axis=2)
    return [[body], [*fins, propeller, box((0, 0.14, -0.25), (0.025, 0.14, 0.1), taper=0.6)]]


def triangles(rings: list[Points]) -> Points:
    """The sides and both ends of a solid, clockwise from outside, which is Unity's front."""
    sides = len(rings[0])
    faces = []
    for low, high in itertools.pairwise(rings):
        for this, following in zip(range(sides), np.roll(range(sides), -1), strict=True):
            faces += [(low[this], low[following], high[following]), (low[this], high[following], high[this])]
    for end in (rings[0][::-1], rings[-1]):
        faces += [(end[0], end[corner], end[corner + 1]) for corner in range(1, sides - 1)]
    solid = np.array(faces)
    return solid if np.linalg.det(solid).sum() > 0 else solid[:, ::-1]


def _bounds(points: Points, indent: str) -> str:
    low, high = points.min(axis=(0, 1)), points.max(axis=(0, 1))
    return "".join(
        f"{indent}{name}: {{x: {x:.4f}, y: {y:.4f}, z: {z:.4f}}}\n"
        for name, (x, y, z) in (("m_Center", (low + high) / 2), ("m_Extent", (high - low) / 2))
    )


def asset(name: str, parts: list[Part]) -> str:
    """Every triangle has its own three vertices, each a position and a normal, so that faces are flat."""
    submeshes = [np.concatenate([triangles(solid) for solid in part]) for part in parts]
    faces = np.concatenate(submeshes)
    normals = np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    vertices = np.concatenate([faces, np.repeat(normals[:, None], 3, axis=1)], axis=2).round(5).astype("<f4")
    text = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!43 &4300000\nMesh:\n  m_ObjectHideFlags: 0\n"
    text += f"  m_Name: {name}\n  serializedVersion: 9\n  m_SubMeshes:\n"
    first = 0
    for submesh in submeshes:
        count = 3 * len(submesh)
        text += f"  - serializedVersion: 2\n    firstByte: {2 * first}\n    indexCount: {count}\n    topology: 0\n"
        text += f"    baseVertex: 0\n    firstVertex: {first}\n    vertexCount: {count}\n    localAABB:\n"
        text += _bounds(submesh, " " * 6)
        first += count
    text += "  m_MeshCompression: 0\n  m_IsReadable: 1\n  m_KeepVertices: 1\n  m_KeepIndices: 1\n  m_IndexFormat: 0\n"
    text += f"  m_IndexBuffer: {np.arange(first, dtype='<u2').tobytes().hex()}\n"
    text += f"  m_VertexData:\n    serializedVersion: 2\n    m_VertexCount: {first}\n    m_Channels:\n"
    for offset, dimension in [(0, 3), (12, 3), *[(0, 0)] * 12]:
        text += f"    - stream: 0\n      offset: {offset}\n      format: 0\n      dimension: {dimension}\n"
    text += f"    m_DataSize: {vertices.nbytes}\n    _typelessdata: {vertices.tobytes().hex()}\n"
    return f"{text}  m_LocalAABB:\n{_bounds(faces, ' ' * 4)}  m_MeshUsageFlags: 0\n"


if __name__ == "__main__":
    for model in (usv, obship, uav, reef, buoy, auv):
        title = model.__name__.capitalize()
        (MESHES / f"{title}.asset").write_text(asset(title, model()), newline="\n")
