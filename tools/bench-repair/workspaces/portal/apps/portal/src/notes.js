import { loadScript } from './load-script.js';

export async function showNotes(content) {
  content.innerHTML = `<h1>Release notes</h1>
    <textarea id="notes">Parcels ship daily</textarea>
    <button id="publish" disabled>Publish</button>
    <div id="published"></div>`;
  await loadScript('/vendor/tinymce/tinymce.min.js');
  const [editor] = await tinymce.init({
    selector: '#notes',
    license_key: 'gpl',
    promotion: false,
    plugins: 'lists link code searchreplace',
    toolbar_mode: 'wrap',
    toolbar:
      'undo redo | formatselect blocks fontsizeselect fontsize | bold italic | bullist | link code searchreplace',
  });
  const publish = content.querySelector('#publish');
  publish.disabled = false;
  publish.onclick = () => (content.querySelector('#published').innerHTML = editor.getContent());
}
