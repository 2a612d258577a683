// A material for three.js.
//
// createMaterial(values, name) gives a ShaderMaterial. `values` sets uniforms, and `name` picks one of `materials`.
// applyTo(object, values) gives one to each mesh in an object, by the name of the material that the mesh has.
import * as THREE from 'three';

@SCENE@

// Those of these that the model reads follow the renderer, unless they are given a value.
const start = performance.now();
const live = {
  u_time: () => (performance.now() - start) / 1000,
  u_frame: (renderer) => renderer.info.render.frame,
  u_resolution: (renderer, camera, object, own) => own.fromArray(renderer.getCurrentViewport(new THREE.Vector4()).toArray(), 2),
  u_camera: (renderer, camera, object, own) => own.setFromMatrixPosition(camera.matrixWorld),
  u_cameraNearClip: (renderer, camera) => camera.near,
  u_cameraFarClip: (renderer, camera) => camera.far,
  u_modelMatrix: (renderer, camera, object) => object.matrixWorld,
  u_viewMatrix: (renderer, camera) => camera.matrixWorldInverse,
  u_projectionMatrix: (renderer, camera) => camera.projectionMatrix,
  u_inverseViewMatrix: (renderer, camera) => camera.matrixWorld,
  u_inverseProjectionMatrix: (renderer, camera) => camera.projectionMatrixInverse,
  u_normalMatrix: (renderer, camera, object) => object.normalMatrix,
  u_modelViewProjectionMatrix: (renderer, camera, object, own) =>
    own.copy(camera.projectionMatrix).multiply(camera.matrixWorldInverse).multiply(object.matrixWorld),
};

class ExportedMaterial extends THREE.ShaderMaterial {
  constructor(values = {}, name = materials[0].name) {
    const { uniforms, ...state } = materials.find((own) => own.name === name) ?? materials[0];
    super({ ...settings, ...state, defines: { ...settings.defines }, vertexShader, fragmentShader });
    const defaults = { ...parameters(), ...uniforms() };
    for (const key of Object.keys(values)) {
      if (!(key in defaults)) throw new Error(`There is no uniform ${key}. There are ${Object.keys(defaults).join(', ')}.`);
    }
    this.uniforms = Object.fromEntries(Object.entries({ ...defaults, ...values }).map(([key, value]) => [key, { value }]));
    this.userData.live = Object.keys(live).filter((key) => key in defaults && !(key in values));
    this.defaultAttributeValues.tangent = [0, 0, 0, 0];
  }

  onBeforeRender(renderer, scene, camera, geometry, object) {
    for (const key of this.userData.live) {
      this.uniforms[key].value = live[key](renderer, camera, object, this.uniforms[key].value);
      this.uniformsNeedUpdate = true;
    }
  }
}

export function createMaterial(values, name) {
  return new ExportedMaterial(values, name);
}

export function applyTo(object, values) {
  object.traverse((mesh) => {
    if (!mesh.isMesh) return;
    const replace = (old) => createMaterial(values, old.name);
    mesh.material = Array.isArray(mesh.material) ? mesh.material.map(replace) : replace(mesh.material);
  });
  return object;
}

export default createMaterial;
