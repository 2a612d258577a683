// The fixed-function lights, material and fog. In a user's shader, gl_ becomes ndotl_. Lights are in view space.
struct ndotl_LightSourceParameters {
    vec4 ambient, diffuse, specular, position, halfVector;
    vec3 spotDirection;
    float spotExponent, spotCutoff, spotCosCutoff, constantAttenuation, linearAttenuation, quadraticAttenuation;
};
struct ndotl_MaterialParameters {
    vec4 emission, ambient, diffuse, specular;
    float shininess;
};
struct ndotl_LightModelParameters { vec4 ambient; };
struct ndotl_LightModelProducts { vec4 sceneColor; };
struct ndotl_LightProducts { vec4 ambient, diffuse, specular; };
struct ndotl_FogParameters {
    vec4 color;
    float density, start, end, scale;
};

const int ndotl_MaxLights = 8;
uniform ndotl_LightSourceParameters ndotl_LightSource[8];
uniform ndotl_MaterialParameters ndotl_FrontMaterial, ndotl_BackMaterial;
uniform ndotl_LightModelParameters ndotl_LightModel;
uniform ndotl_FogParameters ndotl_Fog;
