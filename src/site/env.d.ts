/// <reference types="astro/client" />

declare namespace App {
  interface Locals {
    view: import('../app/site/view.js').View;
  }
}
