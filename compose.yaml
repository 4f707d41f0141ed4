services:
  monthend:
    build: .
    env_file: .env
    environment:
      MONTHEND_DATA: /data
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 15s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
