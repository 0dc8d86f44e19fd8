<?xml version="1.0" encoding="UTF-8"?>
{#- No lastmod elements, so that the build is reproducible. #}
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{%- for entry in pages %}
  {%- set page_url = entry.page.canonical_url if entry.page else entry.canonical_url %}
  {%- if page_url %}
  <url><loc>{{ page_url | e }}</loc></url>
  {%- endif %}
{%- endfor %}
</urlset>
