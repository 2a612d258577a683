// The built-in names that core GLSL has lost. In a user's shader, gl_ becomes ndotl_.
#ifdef NDOTL_VERTEX
in vec4 ndotl_Vertex;
in vec3 ndotl_Normal;
in vec4 ndotl_MultiTexCoord0, ndotl_MultiTexCoord1;
in vec4 ndotl_Color;
out vec4 ndotl_FrontColor, ndotl_FrontSecondaryColor;
out float ndotl_FogFragCoord;
out vec4 ndotl_TexCoord[4];
vec4 ndotl_BackColor, ndotl_ClipVertex;
#define ftransform() (ndotl_ModelViewProjectionMatrix * ndotl_Vertex)
#elif defined(NDOTL_OWN_VERTEX)
in vec4 ndotl_FrontColor, ndotl_FrontSecondaryColor;
in float ndotl_FogFragCoord;
in vec4 ndotl_TexCoord[4];
#define ndotl_Color ndotl_FrontColor
#define ndotl_SecondaryColor ndotl_FrontSecondaryColor
#endif

uniform mat4 ndotl_ModelViewMatrix, ndotl_ProjectionMatrix, ndotl_ModelViewProjectionMatrix;
uniform mat4 ndotl_ModelViewMatrixInverse, ndotl_ModelViewMatrixTranspose, ndotl_ModelViewMatrixInverseTranspose;
uniform mat4 ndotl_ProjectionMatrixInverse, ndotl_ModelViewProjectionMatrixInverse;
uniform mat3 ndotl_NormalMatrix;
const mat4 ndotl_TextureMatrix[8] =
    mat4[8](mat4(1.0), mat4(1.0), mat4(1.0), mat4(1.0), mat4(1.0), mat4(1.0), mat4(1.0), mat4(1.0));
