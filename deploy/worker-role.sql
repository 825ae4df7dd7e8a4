-- For compose.yaml: the workers' role, to which `tankard grant` then gives its rights.
\getenv password WORKER_PASSWORD
CREATE ROLE tankard_worker LOGIN PASSWORD :'password';
