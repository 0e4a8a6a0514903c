import { loadScript } from './load-script.js';

export async function showReference(content) {
  document.head.insertAdjacentHTML(
    'beforeend',
    '<link rel="stylesheet" href="/vendor/swagger-ui-dist/swagger-ui.css">',
  );
  await loadScript('/vendor/swagger-ui-dist/swagger-ui-bundle.js');
  SwaggerUIBundle({ domNode: content, url: '/openapi.json', validatorUrl: null });
}
