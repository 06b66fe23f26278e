// Draws the API's docs. "Try it out" acts as whoever is signed in.

const root = document.querySelector("main");

window.SwaggerUIBundle({
  domNode: root,
  url: root.dataset.schema,
  deepLinking: true,
  defaultModelRendering: "model",
  defaultModelExpandDepth: 2,
  // Its colours are inline styles, which the content security policy forbids.
  syntaxHighlight: false,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = root.dataset.csrf;
    return request;
  },
});
