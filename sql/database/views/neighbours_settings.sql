select '{{ default_settings }}' as settings
