"""Measures how far ndotl's light is from that of Mitsuba 3's `direct` integrator, and prints the figures as JSON.

The error is the mean difference in x / (1 + x), over the reference's mean of the same. It is taken on the mesh and on
the floor within three radii, away from outlines. Arguments after `--` go to ndotl.

    python against_mitsuba.py model.obj --env sun.hdr --roughness 0.1 --floor --race --keep pictures
"""

import argparse
import hashlib
import json
import math
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.float32]
Mask = NDArray[np.bool_]
Vector = tuple[float, ...]

TARGET = Path(__file__).resolve().parents[2] / "target"
# In radii of the mesh. Further out, ndotl's floor fades.
WHOLE_FLOOR = 3.0
# Neighbouring pixels whose points on the mesh are this many radii apart have an outline between them.
OUTLINE_GAP = 0.1
SAMPLES_A_PASS = 256


@dataclass(frozen=True)
class Setup:
    """One scene, which both programs draw. The mesh is white, and the floor is a grey of 0.5 in sRGB."""

    mesh: Path
    env: Path | None
    light: Vector
    roughness: float | None
    floor: bool
    camera: Vector
    target: Vector
    fov: float
    size: tuple[int, ...]

    def ndotl_arguments(self) -> list[str]:
        keys: dict[str, object] = {
            "scene.color_space": "linear",
            "scene.ambient": 0,
            "diffuse": 1,
            "camera.position": commas(self.camera),
            "camera.target": commas(self.target),
            "camera.fov": self.fov,
            "output.size": commas(self.size),
        }
        if not self.env:
            keys |= {"light.direction": commas(self.light), "light.shadows": "true"}
        if self.floor:
            keys |= {"floor.style": "matte", "floor.color": "0.5,0.5,0.5"}
        if self.roughness is not None:
            keys |= {"metallic": 1, "roughness": self.roughness}
        if b"\nvn" not in self.mesh.read_bytes():
            keys |= {"mesh.normals": "smooth", "mesh.crease": 180}
        inputs = ["lambert" if self.roughness is None else "cook-torrance", str(self.mesh)]
        return inputs + ([f"--env={self.env}"] if self.env else []) + [f"--set={k}={v}" for k, v in keys.items()]

    def mitsuba_scene(self) -> Any:
        transform = mi.ScalarTransform4f
        rows = [line.split()[1:] for line in self.mesh.read_text().splitlines() if line.startswith("v ")]
        points = np.array(rows, dtype=float)
        centre = (points.min(axis=0) + points.max(axis=0)) / 2
        radius = float(np.linalg.norm(points - centre, axis=1).max())
        surface: dict[str, object] = {"type": "diffuse", "reflectance": {"type": "rgb", "value": 1.0}}
        if self.roughness is not None:
            surface = {"type": "roughconductor", "distribution": "ggx", "material": "none", "alpha": self.roughness**2}
        scene: dict[str, object] = {
            "type": "scene",
            "integrator": {"type": "direct"},
            "sensor": {
                "type": "perspective",
                "fov": self.fov,
                "fov_axis": "y",
                "sampler": {"type": "multijitter"},
                "to_world": transform().look_at(origin=self.camera, target=self.target, up=(0, 1, 0)),
                "film": {"type": "hdrfilm", "width": self.size[0], "height": self.size[1], "rfilter": {"type": "box"}},
            },
            "mesh": {
                "type": "obj",
                "filename": str(self.mesh),
                "to_world": transform().scale(1 / radius).translate(-centre),
                "bsdf": {"type": "twosided", "bsdf": surface},
            },
        }
        if self.env:
            turn = transform().rotate((0, 1, 0), 180)
            scene["light"] = {"type": "envmap", "filename": str(self.env), "to_world": turn}
        else:
            power = {"type": "rgb", "value": math.pi}
            scene["light"] = {"type": "directional", "direction": [-x for x in self.light], "irradiance": power}
        if self.floor:
            height = float(points[:, 1].min() - centre[1]) / radius
            scene["floor"] = {
                "type": "rectangle",
                "to_world": transform().translate((0, height, 0)).rotate((1, 0, 0), -90).scale(200),
                "bsdf": {"type": "diffuse", "reflectance": {"type": "rgb", "value": (0.555 / 1.055) ** 2.4}},
            }
        return mi.load_dict(scene)

    def fingerprint(self) -> str:
        digest = hashlib.sha256(repr((replace(self, mesh=Path(), env=None), mi.__version__)).encode())
        for path in filter(None, [self.mesh, self.env, Path(__file__)]):
            digest.update(path.read_bytes())
        return digest.hexdigest()[:20]


def commas(numbers: Vector) -> str:
    return ",".join(map(str, numbers))


def vector(text: str) -> Vector:
    return tuple(map(float, text.split(",")))


def write_geometry(source: Path, copy: Path) -> None:
    """Leaves out materials and vertex colours, which ndotl would show and Mitsuba would not."""
    lines = [line.split() for line in source.read_text(errors="replace").splitlines()]
    kept = [words[:4] if words[0] == "v" else words for words in lines if words and words[0] in ("v", "vt", "vn", "f")]
    copy.write_text("".join(" ".join(words) + "\n" for words in kept))


def trace(scene: Any, samples: int, seed: int) -> Picture:
    return np.array(mi.render(scene, spp=samples, seed=seed), dtype=np.float32)[..., :3]


def read(path: Path) -> Picture:
    return np.array(mi.Bitmap(str(path)), dtype=np.float32)[..., :3]


def write(path: Path, picture: Picture) -> None:
    mi.util.write_bitmap(str(path), picture, write_async=False)


def cached_reference(scene: Any, samples: int, path: Path) -> Picture:
    if not path.exists():
        passes = [trace(scene, min(samples, SAMPLES_A_PASS), 1 + start) for start in range(0, samples, SAMPLES_A_PASS)]
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".draft.exr")
        write(draft, np.mean(passes, axis=0, dtype=np.float32))
        draft.replace(path)
    return read(path)


def measured_pixels(scene: Any, width: int, height: int) -> tuple[Mask, Mask]:
    """Those of the mesh, and those of the floor."""
    x, y = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)
    rays, _ = scene.sensors()[0].sample_ray(0, 0, mi.Point2f(mi.Float(x.ravel()), mi.Float(y.ravel())), mi.Point2f(0))
    hits = scene.ray_intersect(rays)
    points = np.array(hits.p).T.reshape(height, width, 3)
    is_hit = np.array(hits.is_valid()).reshape(height, width)
    mesh = next(shape for shape in scene.shapes() if shape.id() == "mesh")
    is_mesh = np.array(hits.shape == mi.ShapePtr(mesh)).reshape(height, width)
    is_inner = is_hit.copy()
    for step in [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]:
        gap = np.linalg.norm(np.roll(points, step, axis=(0, 1)) - points, axis=2)
        is_inner &= np.roll(is_hit, step, axis=(0, 1)) & (np.roll(is_mesh, step, axis=(0, 1)) == is_mesh)
        is_inner &= ~is_mesh | (gap < OUTLINE_GAP)
    return is_inner & is_mesh, is_inner & ~is_mesh & (np.hypot(points[..., 0], points[..., 2]) < WHOLE_FLOOR)


def compressed(picture: Picture) -> Picture:
    return (picture / (1 + picture)).astype(np.float32)


def error(picture: Picture, reference: Picture, mask: Mask) -> float:
    ours, theirs = compressed(picture[mask]), compressed(reference[mask])
    return float(np.abs(ours - theirs).sum() / max(theirs.sum(), 1e-9))


def race(scene: Any, reference: Picture, mask: Mask, goal: float, most_samples: int) -> dict[str, object]:
    """Mitsuba's tracing time for an error of `goal`, between the sample counts on either side of it.

    Loading and compiling are not counted. If `most_samples` do not reach the goal, it is their time.
    """
    runs: list[dict[str, float]] = []
    samples = 1
    while not runs or (runs[-1]["error"] > goal and samples <= most_samples):
        times = []
        for _ in range(2):
            start = time.perf_counter()
            picture = trace(scene, samples, 0)
            times.append(1e3 * (time.perf_counter() - start))
        runs.append({"samples": samples, "error": error(picture, reference, mask), "milliseconds": min(times)})
        samples *= 4
    errors, costs = (np.log([max(run[key], 1e-9) for run in reversed(runs)]) for key in ("error", "milliseconds"))
    cost = math.exp(np.interp(math.log(max(goal, 1e-9)), errors, costs))
    return {"mitsuba_milliseconds": cost, "reached": runs[-1]["error"] <= goal, "runs": runs}


def parser() -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = options.add_argument
    add("mesh", type=Path, help="an OBJ file, which is fitted into the unit sphere")
    add("--env", type=Path, help="a panorama, in place of the directional light")
    add("--light", type=vector, default=(0.5, 0.6, 0.62), metavar="X,Y,Z", help="towards the directional light")
    add("--roughness", type=float, help="GGX metal of this roughness, in place of Lambert")
    add("--floor", action="store_true")
    add("--camera", type=vector, default=(0.0, 1.6, 3.8), metavar="X,Y,Z")
    add("--target", type=vector, default=(0.0, 0.0, 0.0), metavar="X,Y,Z")
    add("--fov", type=float, default=35.0)
    add("--size", type=lambda text: tuple(map(int, text.split("x"))), default=(640, 360), metavar="WxH")
    add("--samples", type=int, default=2048, help="of the reference, which is kept in target/mitsuba")
    add("--ndotl", default=str(TARGET / "release" / "ndotl"), help="the binary to run")
    add("--picture", type=Path, help="measure this EXR, and do not run ndotl")
    add("--race", action="store_true", help="also time Mitsuba's way to the same error")
    add(
        "--keep", type=Path, metavar="DIR", help="write both pictures, and their difference: red where ours is brighter"
    )
    return options


def main() -> None:
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    args = parser().parse_args(sys.argv[1:split])
    mi.set_variant("llvm_ad_rgb")
    mi.set_log_level(mi.LogLevel.Error)
    results: dict[str, object] = {}
    with tempfile.TemporaryDirectory() as scratch:
        mesh, drawn = Path(scratch, "mesh.obj"), Path(scratch, "ours.exr")
        write_geometry(args.mesh, mesh)
        setup = Setup(
            mesh, args.env, args.light, args.roughness, args.floor, args.camera, args.target, args.fov, args.size
        )
        if not args.picture:
            start = time.perf_counter()
            command = [args.ndotl, "render", *setup.ndotl_arguments(), *sys.argv[split + 1 :], "-o", str(drawn)]
            subprocess.run(command, check=True)
            results["ndotl_milliseconds"] = 1e3 * (time.perf_counter() - start)
        ours, scene = read(args.picture or drawn), setup.mitsuba_scene()
        reference = cached_reference(
            scene, args.samples, TARGET / "mitsuba" / f"{setup.fingerprint()}-{args.samples}.exr"
        )

    on_mesh, on_floor = measured_pixels(scene, *args.size)
    mask = on_mesh | on_floor
    results |= {
        "error": error(ours, reference, mask),
        "mesh_error": error(ours, reference, on_mesh),
        "floor_error": error(ours, reference, on_floor),
        "brightness": float(compressed(ours[mask]).sum() / compressed(reference[mask]).sum()),
    }
    if args.race:
        results |= race(scene, reference, mask, error(ours, reference, mask), args.samples // 8)
    if args.keep:
        args.keep.mkdir(parents=True, exist_ok=True)
        excess = 4 * (compressed(ours) - compressed(reference)).mean(axis=2) * mask
        difference = np.stack([excess, 0.01 * mask, -excess], axis=2).clip(0, 1).astype(np.float32)
        write(args.keep / "ours-mitsuba-difference.png", np.concatenate([ours, reference, difference], axis=1))
    print(json.dumps(results))


if __name__ == "__main__":
    main()
