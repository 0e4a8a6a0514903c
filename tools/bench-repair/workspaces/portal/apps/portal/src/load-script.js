export const loadScript = (src) =>
  new Promise((onload) =>
    document.head.append(Object.assign(document.createElement('script'), { src, onload })),
  );
