// What glslViewer's MATERIAL_ macros stand for. A shader declares the samplers itself.
uniform vec4 ndotl_albedo_as_written, ndotl_roughness_as_written, ndotl_metallic_as_written;
uniform vec4 ndotl_specular_as_written, ndotl_emission_as_written;
uniform float ndotl_material_shininess;

// Scales and offsets.
uniform vec4 ndotl_albedo_transform, ndotl_normal_transform, ndotl_roughness_transform, ndotl_metallic_transform;
uniform vec4 ndotl_occlusion_transform, ndotl_specular_transform, ndotl_emission_transform;
