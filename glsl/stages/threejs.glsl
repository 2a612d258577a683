// What three.js declares before a ShaderMaterial. A name that a user's shader leaves undeclared gets ndotl_own_.
#ifdef NDOTL_VERTEX
in vec3 ndotl_own_position, ndotl_own_normal, ndotl_own_color;
in vec2 ndotl_own_uv, ndotl_own_uv1;
in vec4 ndotl_own_tangent;
#endif
uniform mat4 ndotl_own_modelMatrix, ndotl_own_viewMatrix, ndotl_own_modelViewMatrix, ndotl_own_projectionMatrix;
uniform mat3 ndotl_own_normalMatrix;
uniform vec3 ndotl_own_cameraPosition;
uniform bool ndotl_own_isOrthographic;
