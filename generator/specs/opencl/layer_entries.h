/* A layer defines these itself, so the shim has none of them. */
#ifndef CL_NO_NON_ICD_DISPATCH_EXTENSION_PROTOTYPES
extern CL_API_ENTRY clGetLayerInfo_t clGetLayerInfo;
extern CL_API_ENTRY clInitLayer_t clInitLayer;
#ifdef CL_LAYER_PROPERTIES_LIST_END
extern CL_API_ENTRY clInitLayerWithProperties_t clInitLayerWithProperties;
extern CL_API_ENTRY clDeinitLayer_t clDeinitLayer;
#endif
#endif
