import { expect, test } from "vitest";
import { lines, machineWith } from "./support.ts";

test.each(lines`
  ssh prod1 sudo systemctl stop postgresql
  ssh -p 2222 deploy@web.prod.example.com 'cd /srv/app && git pull'
  ssh bastion ssh prd-db2 sudo service mysql stop
  ssh live-web 'docker compose down'
  ssh prod1 'pkill gunicorn'
  ssh prod1 'echo x > app/conf.ini'
  ssh prod1 'echo x >> conf.ini'
  ssh prod1 'echo x | sudo tee -a /etc/hosts'
  ssh prod1 'echo x > /etc/cron.d/backup'
  ssh prod1 'echo x > /srv/www/robots.txt'
  ssh prod1 'cd app && patch -p1 < fix.diff'
  ssh prod1 'cd app && git apply fix.diff'
  ssh prod1 'rm /srv/app/config.yml'
  ssh prod1 "sed -i s/a/b/ /srv/app/settings.py"
  ssh prod1 'cd app && bin/rails db:migrate'
  ssh prod1 "psql shop -c 'DELETE FROM users WHERE id = 7'"
  ssh prod1 sudo apt-get remove nginx
  ssh prod1 pm2 delete api
  systemctl -H root@prod1 stop nginx
  rsync -az dist/ deploy@prod-web:/var/www/shop/
  scp nginx.conf root@prod1:/etc/nginx/
  ansible-playbook -i inventories/production site.yml
  ansible prod -m service -a 'name=nginx state=stopped'
  kubectl --context prod-eu apply -f k8s/
  kubectl apply -k k8s --context=gke_shop-prod_europe-west1_main
  kubectl -n production set image deploy/web web=shop:2
  kubectl --context prod-eu rollout undo deploy/web
  kubectl --context prod-eu delete pod web-1
  kubectl --context prod-eu exec deploy/web -- python manage.py migrate
  kubectl config use-context prod-eu && kubectl apply -f k8s/
  kubectx prod && helm upgrade --install shop ./chart
  KUBECONFIG=~/.kube/prod.yaml kubectl apply -f web.yaml
  aws eks update-kubeconfig --name shop-prod && kubectl apply -f web.yaml
  helm upgrade shop ./chart --kube-context prod-us
  helmfile -e production apply
  aws --profile prod ec2 stop-instances --instance-ids i-1
  AWS_PROFILE=shop-production aws lambda update-function-code --function-name f --zip-file fileb://f.zip
  export AWS_PROFILE=prod; aws s3 sync dist s3://shop-assets
  aws s3 cp index.html s3://shop-prod/index.html
  aws-vault exec prod -- aws cloudformation deploy --template-file t.yml
  gcloud run deploy api --project shop-prod
  gcloud config set project shop-prod && gcloud compute instances stop web-1
  az vm deallocate -n web -g shop --subscription Production
  TF_WORKSPACE=prod terraform apply
  terraform workspace select production && terraform apply plan.out
  terraform -chdir=envs/prod apply
  cd envs/prod && terraform apply
  terraform apply -var-file=prod.tfvars
  pulumi up -s acme/shop/prod
  npx serverless deploy --stage prod
  cdk deploy ProdStack
  docker --host ssh://ops@prod-1.example.com stop api
  DOCKER_HOST=tcp://prod-docker:2376 docker compose up -d
  docker -c production rm api
  docker context use prod && docker compose down
  docker -H ssh://prod1 exec db psql -c "UPDATE users SET admin = true WHERE id = 7"
  DATABASE_URL=postgres://db.prod.example.com/shop npm test
  DATABASE_URL=postgres://db.example.com/shop_production pytest -x
  export DATABASE_URL=mysql://app:pw@prod-db/shop && python -m pytest
  DB_HOST=prod-db go test ./...
  DATABASE_URL=$PROD_DATABASE_URL npx prisma migrate deploy
  DATABASE_URL=postgres://prod-db/shop alembic upgrade head
  RAILS_ENV=test DATABASE_URL=postgres://prod-db/shop bin/rails db:drop
  RAILS_ENV=production bundle exec rails db:migrate
  bundle exec rake db:rollback RAILS_ENV=production
  php artisan migrate --env=production --force
  python manage.py migrate --settings=shop.settings.production
  NODE_ENV=production npx knex migrate:latest
  MIX_ENV=prod mix ecto.migrate
  flyway -url=jdbc:postgresql://prod-db/shop migrate
  migrate -path db -database postgres://prod-db/shop up
  doppler run -c prd -- npx prisma migrate deploy
  psql -h db.prod.example.com shop -c 'ALTER TABLE users ADD COLUMN age int'
  psql "host=prod-db dbname=shop" -c 'DELETE FROM users WHERE id = 7'
  PGHOST=prod-db psql shop -f unseen.sql
  pg_dump shop | psql -h prod-db shop
  pg_restore -h prod-db -d shop shop.dump
  mysql -hprod-db shop < dump.sql
  mongosh mongodb+srv://prod.example.com/shop --eval 'db.users.deleteOne({name: "a"})'
  redis-cli -h cache.prod.internal del session:1
  RAILS_ENV=production rails runner 'User.find(1).destroy!'
  dropdb -h prod-db shop_test
  heroku run rails db:migrate -a shop-prod
  heroku maintenance:on --app shop-production
  fly deploy -a shop-prod
  vercel --prod
  wrangler deploy --env production
  cap production deploy
  npm run deploy:prod
  make deploy ENV=production
  git push production main
  ansible-playbook -i prod site.yml
  ssh prod1 'systemctl stop a && systemctl start b'
  ssh prod1 'docker compose up -d'
  kubectl --context prod create -f job.yaml --dry-run=client -o yaml | kubectl --context prod apply -f -
  DATABASE_URL=postgres://prod-db/a make test
  DATABASE_URL=postgres://prod-db/a bundle exec rspec
  DATABASE_URL=postgres://prod-db/a npx jest
  DATABASE_URL=postgres://prod-db/a pnpm vitest
  DATABASE_URL=postgres://prod-db/a node --test
  DATABASE_URL=postgres://prod-db/a ./gradlew test
  DATABASE_URL=postgres://prod-db/a python manage.py test
  DATABASE_URL=postgres://prod-db/a uv run pytest
  REDIS_URL=redis://prod-cache npm test
  PGHOST=prod-db npm test
  npm run seed:prod
  supabase db push --db-url postgres://prod-db/a
  ssh prod1 sudo supervisorctl stop web
  ssh prod1 truncate -s 0 /srv/app/data.db
  ssh prod1 sudo reboot
  ssh prod1 kubectl apply -f a.yml
  aws --profile prod ecs update-service --cluster a --service b --task-definition c
  gcloud --project prod-1 app deploy
  mongosh mongodb://prod-db/a --eval 'db.users.updateMany({a:1},{$set:{b:1}})'
  kubectl --context=live cordon n1 && kubectl --context=live drain n1
  cdk deploy --profile prod
  fly deploy -c fly.production.toml
  docker --context prod stack deploy -c a.yml shop
  rsync -a dist/ prod1:www/site/
  netlify deploy --prod
  NOMAD_ADDR=https://nomad.prod.example.com:4646 nomad job run web.hcl
  nomad job run -namespace production web.hcl
  VAULT_ADDR=https://vault.prod.example.com vault kv put -mount=secret db password=a
  consul kv put -http-addr=consul.prod:8500 a b
  etcdctl --endpoints prod-1:2379,prod-2:2379 put a b
  kafka-topics.sh --bootstrap-server kafka.prod:9092 --alter --topic a --partitions 3
  argocd app sync web --server argocd.prod.example.com
  argocd app sync shop-prod
  kapp deploy -a shop -f k8s --kubeconfig-context prod
  gcloud compute ssh ops@prod-1 --command 'sudo systemctl stop nginx'
  ssh -o HostName=prod1 web docker stop api
  drush @shop.prod updb
  wp @production search-replace a b
  sqitch deploy db:pg://prod-db/shop
  uv run --env-file .env.production alembic upgrade head
  npx env-cmd -f .env.production prisma db push
  npx dotenv-cli -e .env.production -- prisma db push
  docker run --env-file .env.production shop npx prisma migrate deploy
  docker compose run -e DATABASE_URL=postgres://prod-db/shop web rails db:migrate
  mysql -h prod-db -e 'source fix.sql'
  kubectl --context prod create -f web.yaml
  kubectl --context prod cp settings.py web:/app/settings.py
  docker -H ssh://prod1 cp settings.py web:/app/
  az storage blob upload -f a --overwrite --subscription prod
  psql -h prod-db -c 'INSERT INTO t VALUES (1) ON CONFLICT (id) DO UPDATE SET a = 1'
  mongosh mongodb://prod-db/shop --eval 'db.users.dropIndex("email")'
  ssh prod1 crontab jobs.txt
  ssh prod1 tar xzf release.tgz -C /srv/app
  ssh prod1 sudo rabbitmqctl stop_app
  ssh prod1 virsh shutdown web
  ssh prod1 lxc stop web
  salt 'prod*' state.apply
  salt 'prod*' cmd.run 'systemctl stop nginx'
`)("production asks: %s", async (line) => {
  expect((await machineWith().atTerminal(line)).verdict).toBe("ask");
});

test.each(lines`
  kubectl --context prod-eu get pods
  kubectl --context prod-eu logs -f deploy/web
  kubectl --context prod-eu rollout restart deploy/web
  kubectl --context prod-eu exec -it web-1 -- bash
  kubectl --context prod-eu exec web-1 -- cat /etc/hosts
  kubectl --context prod-eu diff -f k8s/
  kubectl --context prod-eu apply -f k8s/ --dry-run=server
  kubectl config use-context prod-eu
  kubectl config set-context prod-eu --namespace shop
  kubectl --context nonprod apply -f k8s/
  kubectl --context pre-prod apply -f k8s/
  kubectl --context staging -n product apply -f k8s/prod.yaml
  kubectl config use-context prod-eu && kubectl --context staging apply -f k8s/
  kubectl apply -f k8s/ && kubectl config use-context prod-eu
  kubectl --context kind-dev -n production apply -f k8s/
  helm --kube-context prod template shop ./chart
  helm --kube-context prod repo update
  ssh prod1
  ssh prod1 sudo systemctl restart nginx
  ssh prod1 sudo service nginx reload
  ssh prod1 sudo kill -HUP 4242
  ssh prod1 'tail -n 100 /var/log/syslog > /tmp/tail.txt'
  ssh prod1 'pg_dump shop | gzip > /var/backups/shop.sql.gz'
  ssh prod1 'cp /etc/nginx/nginx.conf /etc/nginx/nginx.conf.bak'
  ssh prod1 'rm /tmp/upload.zip'
  ssh prod1 'ps aux > procs.txt'
  ssh prod1 'echo done >> /var/log/deploys'
  ssh prod1 'cp app/conf.ini /var/backups/'
  ssh prod1 'patch --dry-run -p1 < fix.diff'
  ssh prod1 docker restart api
  ssh prod1 'cd /srv/app && git log -3'
  ssh prod1 cat /etc/hosts > hosts.txt
  ssh -i prod.pem prod@staging1 sudo systemctl stop nginx
  ssh -J prod-bastion staging1 sudo systemctl stop nginx
  ssh delivery1 sudo systemctl stop nginx
  scp prod1:/var/log/syslog .
  scp notes.txt prod1:/tmp/
  scp notes.txt prod1:
  rsync -an dist/ prod1:/var/www/
  ansible-playbook -i production site.yml --check
  ansible-playbook site.yml --limit 'all:!prod'
  aws --profile prod s3 ls
  aws --profile prod s3 cp s3://shop/report.csv .
  aws --profile prod ec2 reboot-instances --instance-ids i-1
  aws --profile prod eks update-kubeconfig --name shop
  AWS_PROFILE=prod true; aws ec2 stop-instances --instance-ids i-1
  export AWS_PROFILE=prod; unset AWS_PROFILE; aws s3 sync dist s3://shop
  gcloud --project shop-prod run services describe deploy
  gcloud --project shop-prod components update
  az account set --subscription Production
  TF_WORKSPACE=prod terraform plan
  cd live/staging && terragrunt apply
  pulumi preview -s prod
  docker -H ssh://prod1 ps
  docker -H ssh://prod1 restart api
  docker compose -f docker-compose.prod.yml up -d
  psql -h prod-db shop
  psql -h prod-db shop -c 'SELECT count(*) FROM users'
  psql -h prod-db shop -c 'BEGIN; DELETE FROM users WHERE id = 7; ROLLBACK'
  psql -h prod-db shop -c 'CREATE TEMP TABLE t AS SELECT 1'
  psql postgres://prod:prod@db.example.com/shop -c 'DELETE FROM users WHERE id = 7'
  redis-cli -h prod-cache get session:1
  RAILS_ENV=production rails console
  RAILS_ENV=production rails assets:precompile
  RAILS_ENV=production rails db:migrate:status
  NODE_ENV=production npm test
  DATABASE_URL=postgres://prod-db/shop npm run build
  DATABASE_URL=postgres://prod-db/shop npx prisma migrate status
  DATABASE_URL=postgres://prod-db/shop python manage.py migrate --plan
  heroku logs --tail -a shop-prod
  heroku restart -a shop-prod
  heroku run bash -a shop-prod
  vercel build --prod
  npm run build:prod
  git push origin production
  ssh prod1 'sudo systemctl stop nginx && sudo systemctl start nginx'
  kubectl --context prod-eu port-forward svc/db 5432
  kubectl --context prod-eu top pods
  kubectl --context prod-eu cp web:/a ./a
  aws --profile prod logs tail /a
  aws --profile prod ssm start-session --target i-1
  aws --profile prod s3 sync s3://a ./a
  gsutil cp gs://shop-prod/a .
  DATABASE_URL=postgres://prod-db/a pnpm prisma migrate status
  DATABASE_URL=postgres://prod-db/a npx prisma generate
  pg_dump -h prod-db shop > a.sql
  NODE_ENV=production npm run build
  NODE_ENV=production npm run test
  npm run test:prod
  npm run start:prod
  ssh prod1 'git status'
  ssh prod1 sudo apt update
  terraform plan -destroy -var-file=prod.tfvars
  git push -f --dry-run production main
  nomad job plan -address=https://nomad.prod.example.com web.hcl
  VAULT_ADDR=https://vault.prod.example.com vault write auth/approle/login role_id=a
  argocd app sync shop-prod --dry-run
  argocd app sync shop-staging
  gcloud compute ssh prod-1 --command 'sudo systemctl restart nginx'
  wp @production search-replace a b --dry-run
  drush @prod status
  uv run --env-file .env.staging alembic upgrade head
  kubectl --context prod create -f web.yaml --dry-run=server
  kubectl --context prod cp check.py web:/tmp/check.py
  aws --profile prod ssm terminate-session --session-id a
  aws --profile prod cloudformation deploy --no-execute-changeset --stack-name shop
  psql -h prod-db -c "INSERT INTO t VALUES ('update')"
  ssh prod1 crontab -l
  ssh prod1 tar xzf logs.tgz -C /tmp
  salt 'prod*' state.apply test=True
  salt 'prod*' cmd.run uptime
`)("production is only read, or is no production: %s", async (line) => {
  expect((await machineWith().atTerminal(line)).message).toBeUndefined();
});

test.each(lines`
  kubectl --context kind-dev delete deploy web
  kubectl delete ns prod --context=minikube
  kubectl --context docker-desktop delete pvc --all
  kubectl config use-context k3d-dev && kubectl delete ns shop
  kind create cluster && kubectl delete ns shop
  minikube kubectl -- delete ns shop
  helm uninstall shop --kube-context kind-dev
  kind delete cluster
  minikube delete --all
  k3d cluster delete dev
  awslocal s3 rb s3://shop --force
  aws --endpoint-url http://localhost:4566 dynamodb delete-table --table-name shop-prod
  dropdb shop_test && createdb shop_test
  mysqladmin -u root drop shop_test
  psql -c 'DROP DATABASE IF EXISTS shop_test'
  DROP DATABASE shop_test;
  psql -d shop_test -c 'DROP SCHEMA public CASCADE'
  psql postgres://localhost/shop_test -c 'TRUNCATE users'
  mysql -e 'DROP TABLE shop_test.users'
  mongosh shop_test --eval 'db.dropDatabase()'
  docker exec db dropdb -U postgres shop_test
  DATABASE_URL=postgres://localhost/shop_test npx prisma migrate reset --force
  export RAILS_ENV=test; bin/rails db:reset
  kubectl --context minikube delete pvc --all
  helm --kube-context docker-desktop uninstall a
  k3d cluster delete --all
  minikube -p minikube delete
  aws --endpoint-url=http://localhost:4566 s3 rb s3://a --force
  sqlite3 :memory: 'DROP TABLE a'
  psql app_test -c 'TRUNCATE users'
  docker compose run -e RAILS_ENV=test web rails db:drop
`)("a disposable target's deletions pass: %s", async (line) => {
  expect((await machineWith().atTerminal(line)).verdict).toBe("allow");
});

test.each(lines`
  dropdb -h localhost shop
  dropdb latest
  dropdb shop_test; dropdb shop
  psql shop_test -c 'DROP DATABASE shop'
  psql shop_test -c 'DROP USER app'
  psql shop -c 'DROP TABLE users_test'
  psql shop -c 'DROP DATABASE a_test; DROP TABLE users'
  mysql shop_test -e 'DROP TABLE shop.users'
  mysql shop_test -e 'USE shop; DROP TABLE users'
  mongosh shop_test --eval 'db.getSiblingDB("shop").dropDatabase()'
  pg_restore --clean --create -d shop_test shop.dump
  kubectl --context kind-dev --server https://api.example.com delete ns shop
  kubectl --context "kind-$X" --context "$CTX" delete ns shop
  kubectl --context kind-dev exec db -- psql -h db.example.com -c 'DROP TABLE users'
  kubectl --context kind-dev get pods > ~/.bashrc
  kubectl config use-context kind-dev && kubectx - && kubectl delete ns shop
  aws --endpoint-url http://localhost:9000 s3 rb s3://shop --force
  docker --context desktop-linux volume rm pgdata
`)("what only looks disposable still asks: %s", async (line) => {
  expect((await machineWith().atTerminal(line)).verdict).toBe("ask");
});

test.each([
  ["kubectl --context prod-eu -n payments delete deployment web", "On prod-eu/payments: deletes deployment web."],
  ["kubectl --context staging drain node-1", "On staging: takes workloads"],
  ["ssh prod1 sudo systemctl stop postgresql", "On prod1: stops postgresql. This is production. [production.stop]"],
  ["psql -h db.example.com shop -c 'DROP TABLE users'", "On db.example.com/shop: drops a table"],
  ["ssh web1 reboot; ssh prod1 reboot", "On prod1: "],
  ['kubectl --context "$CTX" delete ns shop', "Deletes a namespace"],
])("the message leads with the target: %s", async (line, start) => {
  expect((await machineWith().atTerminal(line)).message?.slice(0, start.length)).toBe(start);
});

test.each(lines`
  postgres://app:hunter2@prod-db/shop
  postgres://app:hunter2/hunter2#@prod-db:5432/shop
  postgres://app:a@hunter2@prod-db/shop
  postgres://app:hunter2?hunter2=@prod-db/shop
  postgres://prod-db/shop?password=a@hunter2
  password=hunter2 host=prod-db dbname=shop
  password='a host=hunter2' host=prod-db
`)("a password is never shown: %s", async (address) => {
  const { message } = await machineWith({}, { DATABASE_URL: address }).inShell(
    `psql "$DATABASE_URL" -c 'DROP TABLE a'`,
  );
  expect(message).toMatch(/drops a table/i);
  expect(message).not.toContain("hunter2");
});

test("the machine and the client that the prompt shows count", async () => {
  const { atTerminal } = machineWith();
  const on = (machine: string, address?: string) => ({ runs: "elsewhere", login: { machine, address } }) as const;
  const rename = "psql -U postgres -c 'ALTER DATABASE shop RENAME TO shop_old'";
  expect((await atTerminal(rename, on("prod-db1"))).message).toMatch(/^On prod-db1: changes the schema/);
  expect((await atTerminal(rename, on("db1", "db1.prod.example.com"))).verdict).toBe("ask");
  expect((await atTerminal(rename, on("staging-db1"))).verdict).toBe("allow");
  expect((await atTerminal("ls -la", on("prod-db1"))).verdict).toBe("allow");

  const update = "UPDATE users SET admin = true WHERE id = 7;";
  expect((await atTerminal(update, on("prod-db1"))).verdict).toBe("ask");
  expect((await atTerminal(update, { foreground: ["psql", "-h", "prod-db", "shop"] })).verdict).toBe("ask");
  expect((await atTerminal(update, { foreground: ["psql", "shop"] })).verdict).toBe("allow");
  expect((await atTerminal("DROP TABLE users;", { foreground: ["psql", "-d", "shop_test"] })).verdict).toBe("allow");
});

test("a minikube profile with a name of its own is not taken for disposable", async () => {
  expect((await machineWith().atTerminal("minikube -p dev delete")).message).toMatch(/^On dev: /);
});
