// The <mpi-lab> element, for course pages: turns a code block or a lesson's name into an embedded lab.

const LAB = new URL('index.html', /** @type {HTMLScriptElement} */ (document.currentScript).src);
/** @type {Record<string, string>} */
const EXTENSIONS = { c: 'c', cpp: 'cpp', 'c++': 'cpp', python: 'py', py: 'py' };

class MpiLab extends HTMLElement {
  /** @type {HTMLIFrameElement | undefined} */
  #frame;

  /** @param {MessageEvent} event */
  #relay = ({ source, origin, data }) => {
    if (source !== this.#frame?.contentWindow || origin !== LAB.origin || !String(data?.type).startsWith('mpilab:')) return;
    this.dispatchEvent(new CustomEvent(data.type, { detail: data, bubbles: true }));
  };

  connectedCallback() {
    addEventListener('message', this.#relay);
    // While the page is being parsed, the code block inside is not there yet.
    if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', () => this.#show());
    else this.#show();
  }

  disconnectedCallback() {
    removeEventListener('message', this.#relay);
  }

  async #show() {
    if (this.#frame) return;
    const frame = (this.#frame = document.createElement('iframe'));
    const address = new URL(LAB);
    address.search = String(new URLSearchParams({ embed: '1', origin: window.origin }));
    for (const name of ['lesson', 'ranks', 'cluster', 'threads', 'lang', 'code']) {
      const value = this.getAttribute(name) || (name === 'cluster' && this.hasAttribute(name) ? 'default' : '');
      // A lesson's address counts from the course page.
      if (value) address.searchParams.set(name, name === 'lesson' && /[./]/.test(value) ? new URL(value, document.baseURI).href : value);
    }
    if (!this.hasAttribute('lesson')) address.hash = await fragment(this.#work());
    Object.assign(frame, { loading: 'lazy', title: this.title || 'MPI Lab', height: this.getAttribute('height') ?? '640', src: address.href });
    frame.style.cssText = 'display: block; width: 100%; box-sizing: border-box; border: 1px solid #8888; border-radius: 8px';
    this.attachShadow({ mode: 'open' }).append(frame);
  }

  #work() {
    const blocks = [...this.querySelectorAll('pre')];
    const files = (blocks.length ? blocks : [this]).map((block, index) => {
      // Site generators put a copy button beside the code.
      const text = (block.querySelector('code') ?? block).textContent ?? '';
      const guess = /\bmpi4py\b/.test(text) ? 'py' : /std::|<iostream>/.test(text) ? 'cpp' : 'c';
      const extension = EXTENSIONS[this.getAttribute('code') ?? ''] ?? guess;
      return [block.dataset.file ?? `main${index || ''}.${extension}`, text.replace(/^\n+/, '')];
    });
    const [args, flags, stdin] = ['args', 'flags', 'stdin'].map((name) => this.getAttribute(name) ?? '');
    return { files: Object.fromEntries(files), arguments: args, flags, stdin };
  }
}

/** The link format of src/course/link.rs. @param {object} work */
async function fragment(work) {
  const packed = new Blob([JSON.stringify({ work })]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `v1.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

if (!customElements.get('mpi-lab')) customElements.define('mpi-lab', MpiLab);
