// Shows the shop's OpenAPI file in Swagger UI.

/* global SwaggerUIBundle */

SwaggerUIBundle({
  url: "/openapi.yaml",
  dom_id: "#reference",
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  // This shows each operation's x-access, the role that it needs.
  showExtensions: true,
  validatorUrl: null,
  // Without cookies, "Try it out" neither acts as whoever is signed in to the shop nor replaces their session.
  requestInterceptor: (/** @type {RequestInit} */ request) => Object.assign(request, { credentials: "omit" }),
});
