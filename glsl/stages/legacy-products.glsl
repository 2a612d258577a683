// The products of the fixed-function lights and material. Both sides of a surface have the front's material.
ndotl_LightProducts ndotl_product(ndotl_LightSourceParameters ndotl_light) {
    return ndotl_LightProducts(
        ndotl_light.ambient * ndotl_FrontMaterial.ambient,
        ndotl_light.diffuse * ndotl_FrontMaterial.diffuse,
        ndotl_light.specular * ndotl_FrontMaterial.specular);
}

ndotl_LightProducts ndotl_FrontLightProduct[8] = ndotl_LightProducts[8](
    ndotl_product(ndotl_LightSource[0]), ndotl_product(ndotl_LightSource[1]),
    ndotl_product(ndotl_LightSource[2]), ndotl_product(ndotl_LightSource[3]),
    ndotl_product(ndotl_LightSource[4]), ndotl_product(ndotl_LightSource[5]),
    ndotl_product(ndotl_LightSource[6]), ndotl_product(ndotl_LightSource[7]));
ndotl_LightProducts ndotl_BackLightProduct[8] = ndotl_FrontLightProduct;

ndotl_LightModelProducts ndotl_FrontLightModelProduct =
    ndotl_LightModelProducts(ndotl_FrontMaterial.emission + ndotl_FrontMaterial.ambient * ndotl_LightModel.ambient);
ndotl_LightModelProducts ndotl_BackLightModelProduct = ndotl_FrontLightModelProduct;
